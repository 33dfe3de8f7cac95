#include "common/histogram/packed.h"

/* Takes eight bins at once if each is a single byte, as most are, and adds up their numbers. */
static ALWAYS_INLINE bool take_eight_bins(Text *rest, uint64_t *steps, uint64_t *counts)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), halves = 15 * ones;
    uint64_t word;
    if (rest->size < sizeof word)
        return false;
    memcpy(&word, rest->data, sizeof word);
    const uint64_t high = word >> 4 & halves, low = word & halves;
    if (((high - ones) | (low - ones)) & 128 * ones)
        return false;
    *steps = high * ones >> 56;
    *counts = low * ones >> 56;
    *rest = text_after(*rest, sizeof word);
    return true;
}

/* Inlined for whole milliseconds, which need no look at each value. */
static ALWAYS_INLINE bool check_bins(Text rest, uint64_t unit_us, uint64_t *total)
{
    const uint64_t unit_limit = HISTOGRAM_LARGEST_US / unit_us;
    uint64_t sum = 0;
    for (uint64_t units = UINT64_MAX, step, count; rest.size;) {
        if (!((unit_us == 1000 && take_eight_bins(&rest, &step, &count)) ||
              take_bin(&rest, &step, &count)) ||
            step - 1 > unit_limit || !count || (units += step) > unit_limit ||
            __builtin_add_overflow(sum, count, &sum) ||
            (unit_us < 1000 && histogram_round(units * unit_us) != units * unit_us))
            return false;
    }
    *total = sum;
    return true;
}

bool histogram_check(Text packed, uint64_t *total)
{
    *total = 0;
    if (!packed.size)
        return true;
    const uint8_t exponent = (uint8_t)packed.data[0];
    if (exponent > COARSEST_EXPONENT || packed.size == 1)
        return false;
    return exponent == COARSEST_EXPONENT
               ? check_bins(text_after(packed, 1), 1000, total)
               : check_bins(text_after(packed, 1), unit_of_exponent_us(exponent), total);
}

/* From a thousand units on, rounding has seen to it. */
static ALWAYS_INLINE bool are_multiples(const Bin *bins, size_t count, uint64_t unit_us)
{
    uint64_t remainders = 0;
    for (size_t i = 0; i < count && !remainders && bins[i].value_us < 1000 * unit_us; i++)
        remainders = bins[i].value_us % unit_us;
    return !remainders;
}

/* Steps vary at random, so those of up to two bytes are written without a branch. */
static ALWAYS_INLINE char *put_step(char *at, uint64_t step, uint64_t count_nibble)
{
    if (UNLIKELY(step >> 14)) {
        *at = (char)count_nibble;
        return varint_put(at + 1, step);
    }
    const uint64_t follows = step >= NIBBLE_LIMIT, has_two_bytes = step >= 0x80;
    at[0] = (char)((step * NIBBLE_LIMIT & (follows - 1)) | count_nibble);
    at[1] = (char)(step | has_two_bytes << 7);
    at[2] = (char)(step >> 7);
    return at + 1 + follows + has_two_bytes;
}

/* Inlined for each unit, since dividing by a constant is much quicker. */
static ALWAYS_INLINE Text put_bins(const Bin *bins, size_t bin_count, uint8_t exponent, char *start)
{
    char *at = start;
    *at++ = (char)exponent;
    uint64_t previous = UINT64_MAX;
    for (size_t i = 0; i < bin_count; i++) {
        const uint64_t units = bins[i].value_us / unit_of_exponent_us(exponent);
        const uint64_t count = bins[i].count;
        at = put_step(at, units - previous, count < NIBBLE_LIMIT ? count : 0);
        if (count >= NIBBLE_LIMIT)
            at = varint_put(at, count);
        previous = units;
    }
    return (Text){start, (size_t)(at - start)};
}

Text pack_bins(const Bin *bins, size_t count, bool is_whole, Buffer *room)
{
    if (!count)
        return (Text){0};
    char *start = buffer_reserve(room, 1 + count * (1 + 2 * VARINT_MAX_SIZE));
    if (is_whole || are_multiples(bins, count, 1000))
        return put_bins(bins, count, 3, start);
    if (are_multiples(bins, count, 100))
        return put_bins(bins, count, 2, start);
    return are_multiples(bins, count, 10) ? put_bins(bins, count, 1, start)
                                          : put_bins(bins, count, 0, start);
}
