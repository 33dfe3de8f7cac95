#include "replay/trace/merge.h"

#include "replay/due_queue.h"
#include "replay/trace/file_reader.h"
#include "replay/trace/spool.h"

/* Files beyond these are closed until their time comes, as most of a year's rotated logs can be. */
enum { OPEN_AT_FIRST_LIMIT = 8 };

typedef enum {
    LANE_READING,
    LANE_PARKED,  /* only the time of its first request is known */
    LANE_SPOOLED, /* an archive yields its members in turn, so all but the last must be kept */
} LaneKind;

/* One trace. Whatever its kind, its current request is `reader.entry`. */
typedef struct {
    LaneKind kind;
    const InputFile *file;
    FileReader reader;
    SpoolCursor cursor;
    int64_t first_ns;
    bool is_relative, has_begun;
} Lane;

struct Merge {
    const TraceSettings *settings;
    Tally *tally;
    InputFileList files;
    LIST(Lane *) lanes;
    size_t open_count;
    Spool spool;
    MergeFacts facts;
    DueQueue waiting; /* lanes, by the time of their current request */
    Lane *current;    /* whose request was yielded last */
};

static Lane *add_lane(Merge *merge, LaneKind kind, const FileReader *reader)
{
    Lane *lane = NEW(Lane);
    lane->kind = kind;
    lane->first_ns = reader->entry.request.time_ns;
    lane->is_relative = reader->entry.stamp_kind == STAMP_RELATIVE;
    LIST_PUSH(&merge->lanes, lane);

    MergeFacts *facts = &merge->facts;
    facts->is_nearly_ordered &= reader->format->is_nearly_ordered;
    facts->has_offsets |= lane->is_relative;
    if (!lane->is_relative) {
        facts->start_ns = facts->has_dates ? MIN(facts->start_ns, lane->first_ns) : lane->first_ns;
        facts->has_dates = true;
    }
    return lane;
}

static bool wait_for_entry(FileReader *reader, Tally *tally, bool *has_entry, Error *error)
{
    TraceStep step;
    while ((step = file_reader_next_entry(reader, tally, error)) == TRACE_PAUSE)
        continue;
    *has_entry = step == TRACE_ENTRY;
    return step != TRACE_FAILED;
}

static bool spool_trace(Merge *merge, FileReader *reader, Error *error)
{
    Lane *lane = add_lane(merge, LANE_SPOOLED, reader);
    lane->cursor.position = spool_size(&merge->spool);
    for (bool has_entry = true; has_entry;) {
        const TraceEntry *entry = &reader->entry;
        if (!spool_make_room(&merge->spool, error))
            return false;
        request_record_append(&merge->spool.newest, &entry->request)->flags =
            (uint8_t)entry->stamp_kind;
        if (!wait_for_entry(reader, merge->tally, &has_entry, error))
            return false;
    }
    lane->cursor.end = spool_size(&merge->spool);
    return true;
}

/* Takes over the reader, which is at the first request of the file's last trace. */
static void stream_trace(Merge *merge, const InputFile *file, FileReader *reader)
{
    const bool stays_open =
        merge->open_count < OPEN_AT_FIRST_LIMIT || input_is_piped(reader->input);
    Lane *lane = add_lane(merge, stays_open ? LANE_READING : LANE_PARKED, reader);
    lane->file = file;
    if (!stays_open)
        return;
    merge->open_count++;
    lane->reader = *reader;
    *reader = (FileReader){0};
}

static bool add_traces(Merge *merge, const InputFile *file, FileReader *reader, Error *error)
{
    if (!file_reader_next_trace(reader, merge->tally, error))
        return false;
    if (!reader->input)
        return true;
    merge->facts.is_piped |= input_is_piped(reader->input);
    /* Counting down to the one trace that can be streamed, if that is known. */
    size_t left = 1;
    if (source_is_archive(reader->source)) {
        left = SIZE_MAX;
        if (!input_is_piped(reader->input) && merge->open_count < OPEN_AT_FIRST_LIMIT &&
            !file_count_traces(file, merge->settings, &left, error))
            return false;
    }
    for (; reader->input; left--) {
        bool has_entry;
        if (!wait_for_entry(reader, merge->tally, &has_entry, error))
            return false;
        if (has_entry && left == 1) {
            stream_trace(merge, file, reader);
            return true;
        }
        if ((has_entry && !spool_trace(merge, reader, error)) ||
            !file_reader_next_trace(reader, merge->tally, error))
            return false;
    }
    return true;
}

static int64_t place(const Merge *merge, const Lane *lane, int64_t time_ns)
{
    return lane->is_relative ? merge->facts.start_ns + MIN(time_ns, LONGEST_NS) : time_ns;
}

bool merge_open(Merge **opened, const TraceSettings *settings, Tally *tally, Error *error)
{
    Merge *merge = *opened = NEW(Merge);
    *merge = (Merge){.settings = settings, .tally = tally, .facts.is_nearly_ordered = true};
    if (!input_list(&settings->paths, &settings->input, &merge->files, error))
        return false;
    for (size_t i = 0; i < merge->files.count; i++) {
        const InputFile *file = &merge->files.items[i];
        FileReader reader;
        const bool is_added = file_reader_open(&reader, file, settings, error) &&
                              add_traces(merge, file, &reader, error);
        file_reader_close(&reader);
        if (!is_added)
            return false;
    }
    for (size_t i = 0; i < merge->lanes.count; i++) {
        Lane *lane = merge->lanes.items[i];
        lane->reader.entry.request.time_ns = place(merge, lane, lane->first_ns);
        due_queue_push(&merge->waiting, lane->reader.entry.request.time_ns, lane);
    }
    return true;
}

MergeFacts merge_facts(const Merge *merge)
{
    return merge->facts;
}

static TraceStep read_spooled(const Merge *merge, Lane *lane, Error *error)
{
    const RequestRecord *record;
    if (lane->cursor.position == lane->cursor.end)
        return TRACE_END;
    if (!spool_read(&merge->spool, &lane->cursor, &record, error))
        return TRACE_FAILED;
    request_record_view(record, &lane->reader.entry.request);
    lane->reader.entry.stamp_kind = record->flags;
    return TRACE_ENTRY;
}

static TraceStep reopen(const Merge *merge, Lane *lane, Error *error)
{
    /* What precedes the first request was counted before the lane was parked. */
    Tally again = {.is_silent = true};
    FileReader *reader = &lane->reader;
    lane->kind = LANE_READING;
    if (!file_reader_open(reader, lane->file, merge->settings, error) ||
        !file_reader_next_trace(reader, &again, error))
        return TRACE_FAILED;
    const TraceStep step =
        reader->input ? file_reader_next_entry(reader, &again, error) : TRACE_END;
    if (step == TRACE_FAILED ||
        (step == TRACE_ENTRY && reader->entry.request.time_ns == lane->first_ns))
        return step;
    error_format(error, STATUS_FAILED,
                 "%s: the file changed while it waited for its turn; replay a copy",
                 lane->file->path);
    return TRACE_FAILED;
}

static TraceStep end_lane(Merge *merge, Lane *lane, Error *error)
{
    /* Reading an archive to its end checks it. */
    const bool is_whole =
        !lane->reader.input || file_reader_next_trace(&lane->reader, merge->tally, error);
    file_reader_close(&lane->reader);
    buffer_free(&lane->cursor.block);
    return is_whole ? TRACE_END : TRACE_FAILED;
}

static ALWAYS_INLINE TraceStep advance(Merge *merge, Lane *lane, Error *error)
{
    const TraceStep step = lane->kind == LANE_READING
                               ? file_reader_next_entry(&lane->reader, merge->tally, error)
                           : lane->kind == LANE_SPOOLED ? read_spooled(merge, lane, error)
                                                        : reopen(merge, lane, error);
    if (step != TRACE_ENTRY)
        return step == TRACE_END ? end_lane(merge, lane, error) : step;
    Request *request = &lane->reader.entry.request;
    request->time_ns = place(merge, lane, request->time_ns);
    return TRACE_ENTRY;
}

/* Moves on to the lane with the earliest request. */
static TraceStep switch_lane(Merge *merge, Error *error)
{
    merge->current = NULL;
    TraceStep step = TRACE_END;
    while (step == TRACE_END && due_queue_count(&merge->waiting)) {
        Lane *lane = due_queue_pop(&merge->waiting);
        step = lane->has_begun || lane->kind == LANE_READING ? TRACE_ENTRY
                                                             : advance(merge, lane, error);
        lane->has_begun = true;
        merge->current = step == TRACE_ENTRY ? lane : NULL;
    }
    return step;
}

TraceStep merge_fill(Merge *merge, Order *order, Error *error)
{
    while (order_has_room(order)) {
        Lane *lane = merge->current;
        TraceStep step = lane ? advance(merge, lane, error) : TRACE_END;
        if (step == TRACE_ENTRY &&
            lane->reader.entry.request.time_ns >= due_queue_first(&merge->waiting).due_ns) {
            due_queue_push(&merge->waiting, lane->reader.entry.request.time_ns, lane);
            step = TRACE_END;
        }
        if (step == TRACE_END)
            step = switch_lane(merge, error);
        if (step != TRACE_ENTRY)
            return step;
        order_add(order, &merge->current->reader.entry);
    }
    return TRACE_ENTRY;
}

void merge_close(Merge *merge)
{
    if (!merge)
        return;
    for (size_t i = 0; i < merge->lanes.count; i++) {
        Lane *lane = merge->lanes.items[i];
        file_reader_close(&lane->reader);
        buffer_free(&lane->cursor.block);
        free(lane);
    }
    free((void *)merge->lanes.items);
    due_queue_free(&merge->waiting);
    spool_free(&merge->spool);
    input_list_free(&merge->files);
    free(merge);
}
