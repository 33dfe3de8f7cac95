/* Reads the lines of an Input, in memory that does not follow their length. */
#pragma once

#include "replay/trace/format/text_reader.h"

#define LINE_LIMIT MIB

typedef struct {
    TextReader text;
    uint64_t number;
    char line_end;
} LineReader;

/* For a format's `recognise`: takes the next line that is not blank off `rest`, without padding. */
bool lines_take(Text *rest, char line_end, Text *line);
/* '\n', or '\r' for a file that has only those. */
char lines_find_end(Text head);

/* The `open` of a format whose state begins with a LineReader. */
bool lines_open(void *state, Input *input, Error *error);
void lines_close(void *state);

/* For when no line end is in sight: reads on, or takes the last line. */
TraceStep lines_refill(LineReader *reader, Text *line, Error *error);

/* The next line that is not blank, without padding; a byte up to ' ' follows it. One over
 * LINE_LIMIT is malformed. The reader needs `line_end` set. */
static inline TraceStep lines_next(LineReader *reader, Text *line, uint64_t *number, Error *error)
{
    for (;;) {
        const Text rest = reader->text.rest;
        const char *end = rest.size ? memchr(rest.data, reader->line_end, rest.size) : NULL;
        if (LIKELY(end)) {
            *line = (Text){rest.data, (size_t)(end - rest.data)};
            reader->text.rest = (Text){end + 1, rest.size - line->size - 1};
            reader->number++;
            if (UNLIKELY(!line->size || (uint8_t)line->data[0] <= ' ' || (uint8_t)end[-1] <= ' '))
                *line = text_trim(*line);
        } else {
            Text last = {0};
            const TraceStep step = lines_refill(reader, &last, error);
            *number = step == TRACE_MALFORMED ? reader->number : 0;
            if (step != TRACE_ENTRY)
                return step;
            *line = last;
        }
        if (line->size) {
            *number = reader->number;
            return TRACE_ENTRY;
        }
    }
}
