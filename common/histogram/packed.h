/* The bytes of a packed histogram: an exponent for the unit, then the bins. */
#pragma once

#include "common/histogram.h"
#include "common/varint.h"

/* In the byte of a packed bin, a half of 0 says that the number follows as a varint. */
enum { NIBBLE_LIMIT = 16, COARSEST_EXPONENT = 3 };

static inline uint64_t unit_of_exponent_us(uint8_t exponent)
{
    static const uint64_t units_us[COARSEST_EXPONENT + 1] = {1, 10, 100, 1000};
    return units_us[exponent];
}

/* A step is the distance from the bin before, in units; the first is counted from -1. */
static ALWAYS_INLINE bool take_bin(Text *rest, uint64_t *step, uint64_t *count)
{
    const uint8_t byte = (uint8_t)*rest->data++;
    rest->size--;
    *step = byte / NIBBLE_LIMIT;
    *count = byte % NIBBLE_LIMIT;
    return (*step || varint_take(rest, step)) && (*count || varint_take(rest, count));
}

/* The values must be rounded; `is_whole` may say that all are milliseconds. The result is in
 * `room`. */
Text pack_bins(const Bin *bins, size_t count, bool is_whole, Buffer *room);
