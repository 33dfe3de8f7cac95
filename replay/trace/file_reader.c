#include "replay/trace/file_reader.h"

#include <inttypes.h>

#include "common/summary/signature.h"

bool file_reader_open(FileReader *reader, const InputFile *file, const TraceSettings *settings,
                      Error *error)
{
    *reader = (FileReader){.settings = settings, .screen.settings = settings};
    return source_open(&reader->source, file, &settings->input, error);
}

static void close_trace(FileReader *reader)
{
    if (reader->format)
        reader->format->close(reader->state);
    free(reader->state);
    reader->format = NULL;
    reader->state = NULL;
}

static bool pass_over(const FileReader *reader, const Tally *tally, Error *error)
{
    const char *name = input_name(reader->input);
    Text head;
    if (!input_peek(reader->input, TRACE_HEAD_SIZE, &head, error))
        return false;
    const bool is_empty = text_trim(head).size == 0;
    if (is_empty || input_is_member(reader->input)) {
        if (!tally->is_silent)
            notice("%s: passed over: %s", name, is_empty ? "it is empty" : "it is not a trace");
        return true;
    }
    if (is_summary(head))
        return error_set(error, "%s: this is a summary, which holds no requests; run: ts-report %s",
                         name, input_is_piped(reader->input) ? "" : name);
    if (reader->settings->log_format)
        return error_set(error, "%s: none of its first lines fits --log-format", name);
    return error_set(error,
                     "%s: this is not a trace: no CSV with a time_ms column, access log, HAR, JTL, "
                     "fio iolog or MSR trace; --log-format reads other access logs",
                     name);
}

bool file_reader_next_trace(FileReader *reader, const Tally *tally, Error *error)
{
    close_trace(reader);
    while (source_next(reader->source, &reader->input, error)) {
        if (!reader->input)
            return true;
        if (!trace_format_find(reader->input, reader->settings, &reader->format, &reader->state,
                               error))
            return false;
        if (reader->format)
            return reader->format->open(reader->state, reader->input, error);
        if (!pass_over(reader, tally, error))
            return false;
    }
    return false;
}

/* In pieces: a compiler would clear this much with `rep stos`, which is slow to start. */
static ALWAYS_INLINE void clear_entry(TraceEntry *entry)
{
    enum { PIECE = 64 };
#pragma GCC unroll 8
    for (size_t at = 0; at < sizeof *entry; at += PIECE)
        memset((char *)entry + at, 0, MIN(sizeof *entry - at, (size_t)PIECE));
}

TraceStep file_reader_next_entry(FileReader *reader, Tally *tally, Error *error)
{
    TraceEntry *entry = &reader->entry;
    for (;;) {
        clear_entry(entry);
        TraceStep step = reader->format->next(reader->state, entry, error);
        if (step == TRACE_ENTRY)
            step = screen_entry(&reader->screen, entry, tally, error);
        if (step == TRACE_ENTRY && entry->fate != KEPT) {
            tally->counts[entry->fate]++;
        } else if (step == TRACE_MALFORMED) {
            tally_malformed(tally, input_name(reader->input), entry->line, error->message);
        } else {
            if (step == TRACE_FAILED && entry->line)
                error_prefix(error, "%s:%" PRIu64 ": ", input_name(reader->input), entry->line);
            return step;
        }
    }
}

void file_reader_close(FileReader *reader)
{
    close_trace(reader);
    source_close(reader->source);
    screen_free(&reader->screen);
    *reader = (FileReader){0};
}

bool file_count_traces(const InputFile *file, const TraceSettings *settings, size_t *count,
                       Error *error)
{
    Source *source;
    Input *input = NULL;
    *count = 0;
    bool is_well = source_open(&source, file, &settings->input, error);
    while (is_well && (is_well = source_next(source, &input, error)) && input) {
        const TraceFormat *format;
        void *state;
        is_well = trace_format_find(input, settings, &format, &state, error);
        *count += format != NULL;
        free(state);
    }
    source_close(source);
    return is_well;
}
