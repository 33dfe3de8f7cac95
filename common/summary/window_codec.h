/* A window as one msgpack record. */
#pragma once

#include "common/error.h"
#include "common/summary/model.h"

/* The items of a cell's array, and of an array of times. Readers pass over later ones. */
enum { CELL_ITEMS = 8 + TOTAL_KINDS, TIMES_ITEMS = 5 };

/* Appends the record. Fails if a count or a sum has saturated. */
MUST_CHECK bool window_encode(const Window *window, Buffer *out, Error *error);
/* The same in two steps: each cell, and then a window whose `cells` are not read. */
MUST_CHECK bool cell_encode(const Cell *cell, int64_t window_start_us, Buffer *out, Error *error);
MUST_CHECK bool window_encode_around(const Window *window, Text cells, Buffer *out, Error *error);

typedef struct {
    size_t size;
    uint64_t samples;
} RecordExtent;

/* Reads the record at the start of bytes that came from outside, and checks all that can be checked
 * within it. Returns what is wrong with it, or null. The window points into `arena` and `bytes`. */
MUST_CHECK const char *window_decode(Text bytes, int64_t interval_us, Arena *arena, Window *window,
                                     RecordExtent *extent);
/* Reads back what window_encode wrote in this process. The window points into both arguments. */
Window window_decode_own(Text record, Arena *arena);
