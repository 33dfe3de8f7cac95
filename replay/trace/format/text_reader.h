/* Reads an Input a block at a time, for formats that take records off the front of its text. */
#pragma once

#include "replay/trace/format.h"

/* Zeroed, with `input` set. */
typedef struct {
    Input *input;
    Buffer buffer;
    Text rest; /* what is not yet taken; CSV_PADDING bytes on each side of it may be read */
    bool is_last;
    bool is_dry; /* the last read left a pipe empty */
} TextReader;

/* Adds to `rest`, which moves, and returns TRACE_ENTRY. A slow pipe may add nothing, and gives a
 * TRACE_PAUSE before each wait for it. */
TraceStep text_reader_read(TextReader *reader, Error *error);
void text_reader_close(TextReader *reader);
