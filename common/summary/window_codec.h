/* A window as one msgpack record. */
#pragma once

#include <msgpack.h>

#include "common/error.h"
#include "common/summary/model.h"

/* The places in a cell's array, and in an array of times. Readers pass over later items. */
enum {
    CELL_LABEL,
    CELL_IS_TRANSACTION,
    CELL_FIRST_START,
    CELL_LAST_END,
    CELL_SUCCEEDED,
    CELL_FAILED,
    CELL_CODES,
    CELL_FAILURES,
    CELL_TOTALS,
    CELL_ITEMS = CELL_TOTALS + TOTAL_KINDS
};
enum { TIMES_COUNT, TIMES_SUM, TIMES_MIN, TIMES_MAX, TIMES_HISTOGRAM, TIMES_ITEMS };

/* Appends the record. Fails if a count or a sum has saturated. */
MUST_CHECK bool window_encode(const Window *window, Buffer *out, Error *error);

/* Reads a record that came from outside, and checks all that can be checked within it. The window
 * points into `arena` and into the bytes that `record` was unpacked from. */
MUST_CHECK bool window_decode(const msgpack_object *record, int64_t interval_us, Arena *arena,
                              Window *window, Error *error);
/* Reads back what window_encode wrote in this process. The window points into both arguments. */
Window window_decode_own(Text record, Arena *arena);
