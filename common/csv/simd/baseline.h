/* In place of vector.h, for a set that every CPU of its kind has and that only brings its own
 * find_byte. */
#pragma once

#include "common/csv/simd/vector.h"

KERNEL_PART uint64_t prefix_xor(uint64_t bits)
{
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    return put_starts_by_table(out, separators, offset);
}

static inline bool is_supported(void)
{
    return true;
}
