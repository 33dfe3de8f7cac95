/* fio's iolog: "[microseconds] file action [offset length]". Version 3 has the stamps, and version
 * 2 has `wait` lines instead. */
#include "common/word.h"
#include "replay/trace/format/lines.h"

typedef struct {
    LineReader lines;
    FioWait wait_kind;
    char version;
    int64_t run_start_ns; /* fio appends runs to a log, and each counts from 0 */
    int64_t clock_ns;     /* the latest time so far */
} Fio;

/* The version's digit, or 0. */
static char header_version(Text line)
{
    if (text_is(line, "fio version 2 iolog"))
        return '2';
    return text_is(line, "fio version 3 iolog") ? '3' : 0;
}

static bool recognise(void *state, TraceHead head, const TraceSettings *settings)
{
    Fio *fio = state;
    Text line;
    fio->wait_kind = settings->fio_wait;
    fio->lines.line_end = lines_find_end(head.bytes);
    return lines_take(&head.bytes, fio->lines.line_end, &line) && header_version(line);
}

/* A line is followed by a blank, which stops each of these loops at the latest, and by padding. */
typedef struct {
    const char *at, *end;
} Cursor;

/* The cursor is at a blank, or at the end. */
static ALWAYS_INLINE void skip_blanks(Cursor *cursor)
{
    while (cursor->at < cursor->end && (uint8_t) * ++cursor->at <= ' ')
        continue;
}

static ALWAYS_INLINE Text take_word(Cursor *cursor)
{
    const char *start = cursor->at;
    uint64_t blanks;
    while (!(blanks = word_below(word_load(cursor->at), ' ' + 1)))
        cursor->at += WORD_SIZE;
    cursor->at += word_first(blanks);
    const Text word = {start, (size_t)(cursor->at - start)};
    skip_blanks(cursor);
    return word;
}

static ALWAYS_INLINE bool take_number(Cursor *cursor, uint64_t *number)
{
    enum { MOST_DIGITS = 18 };
    const char *start = cursor->at;
    const size_t count = word_digit_count(word_load(start));
    if (!count)
        return false;
    uint64_t value = word_to_number(word_load(start), count);
    for (cursor->at += count; is_digit(*cursor->at); cursor->at++)
        value = value * 10 + (uint64_t)(*cursor->at - '0');
    if (cursor->at - start > MOST_DIGITS || (uint8_t)*cursor->at > ' ')
        return false;
    skip_blanks(cursor);
    *number = value;
    return true;
}

static ALWAYS_INLINE Operation find_operation(Text action)
{
    if (text_equal(action, TEXT("read")))
        return OPERATION_READ;
    if (text_equal(action, TEXT("write")))
        return OPERATION_WRITE;
    if (text_is(action, "sync") || text_is(action, "syncfs"))
        return OPERATION_SYNC;
    if (text_is(action, "datasync") || text_is(action, "sync_file_range"))
        return OPERATION_DATASYNC;
    return text_is(action, "trim") ? OPERATION_TRIM : OPERATION_NONE;
}

/* Sets `*time_ns` to `count` units after `base_ns`, and moves the clock on to that. */
static ALWAYS_INLINE bool reach(Fio *fio, int64_t base_ns, uint64_t count, int64_t unit_ns,
                                int64_t *time_ns)
{
    int64_t offset_ns;
    if (__builtin_mul_overflow(count, unit_ns, &offset_ns) || offset_ns > LONGEST_NS - base_ns)
        return false;
    *time_ns = base_ns + offset_ns;
    fio->clock_ns = MAX(fio->clock_ns, *time_ns);
    return true;
}

static bool take_wait(Fio *fio, Cursor *cursor)
{
    uint64_t count;
    int64_t time_ns;
    return take_number(cursor, &count) &&
           (fio->wait_kind == FIO_WAIT_ABSOLUTE_MS
                ? reach(fio, fio->run_start_ns, count, NS_PER_MS, &time_ns)
                : reach(fio, fio->clock_ns, count, NS_PER_US, &time_ns));
}

/* The cause of failure, or null. A line that is no request leaves the operation unset. */
static ALWAYS_INLINE const char *parse_line(Fio *fio, Text line, TraceEntry *entry)
{
    Request *request = &entry->request;
    Cursor cursor = {line.data, line.data + line.size};
    uint64_t stamp_us;
    request->time_ns = fio->clock_ns;
    if (fio->version == '3' &&
        !(take_number(&cursor, &stamp_us) &&
          reach(fio, fio->run_start_ns, stamp_us, NS_PER_US, &request->time_ns)))
        return "the line does not begin with a time in microseconds";
    entry->origin = take_word(&cursor);
    const Text action = take_word(&cursor);
    request->operation = find_operation(action);
    if (request->operation != OPERATION_NONE)
        return take_number(&cursor, &request->offset) && take_number(&cursor, &request->length) &&
                       cursor.at == cursor.end
                   ? NULL
                   : "the action is not followed by just an offset and a length";
    if (text_is(action, "add") || text_is(action, "open") || text_is(action, "close"))
        return NULL;
    if (text_is(action, "wait") && fio->version == '2')
        return take_wait(fio, &cursor) ? NULL : "the wait is not followed by a time";
    return "the action is none that fio writes";
}

static TraceStep next(void *state, TraceEntry *entry, Error *error)
{
    Fio *fio = state;
    while (entry->request.operation == OPERATION_NONE) {
        Text line;
        const TraceStep step = lines_next(&fio->lines, &line, &entry->line, error);
        if (step != TRACE_ENTRY)
            return step;
        if (UNLIKELY(line.data[0] == 'f' && header_version(line))) {
            fio->version = header_version(line);
            fio->run_start_ns = fio->clock_ns;
            continue;
        }
        const char *cause = parse_line(fio, line, entry);
        if (cause)
            return trace_malformed(error, "%s", cause);
    }
    return TRACE_ENTRY;
}

const TraceFormat fio_format = {
    .state_size = sizeof(Fio),
    .is_nearly_ordered = true,
    .can_be_followed = true,
    .recognise = recognise,
    .open = lines_open,
    .next = next,
    .close = lines_close,
};
