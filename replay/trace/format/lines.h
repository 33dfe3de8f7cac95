/* Reads the lines of an Input, in memory that does not follow their length. */
#pragma once

#include "replay/trace/format.h"

#define LINE_LIMIT MIB

typedef struct {
    Input *input;
    Buffer buffer;
    Text rest; /* within the buffer */
    uint64_t number;
    char line_end;
    bool is_last;
} LineReader;

/* For a format's `recognise`: takes the next line that is not blank off `rest`, without padding. */
bool lines_take(Text *rest, char line_end, Text *line);
/* '\n', or '\r' for a file that has only those. */
char lines_find_end(Text head);

TraceStep lines_refill(LineReader *reader, uint64_t *number, Error *error);

/* The next line that is not blank, without padding. One over LINE_LIMIT is malformed. The reader
 * needs `input` and `line_end` set. */
static inline TraceStep lines_next(LineReader *reader, Text *line, uint64_t *number, Error *error)
{
    for (;;) {
        const Text rest = reader->rest;
        const char *end = rest.size ? memchr(rest.data, reader->line_end, rest.size) : NULL;
        if (UNLIKELY(!end)) {
            const TraceStep step = lines_refill(reader, number, error);
            if (step != TRACE_ENTRY)
                return step;
            continue;
        }
        *line = (Text){rest.data, (size_t)(end - rest.data)};
        reader->rest = text_after(rest, line->size + 1);
        reader->number++;
        if (UNLIKELY(!line->size || (uint8_t)line->data[0] <= ' ' || (uint8_t)end[-1] <= ' '))
            *line = text_trim(*line);
        if (line->size) {
            *number = reader->number;
            return TRACE_ENTRY;
        }
    }
}

void lines_close(LineReader *reader);
