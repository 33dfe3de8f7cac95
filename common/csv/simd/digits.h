/* The kernels that parse a column of numbers: eight digits in a lane, a row in each lane. */
#pragma once

#include "common/csv/simd/vector.h"

#define TOP_BYTE (UINT64_C(0xff) << 56)

/* From each of LANES rows, the word that starts `distance` bytes before a field's end. `next` is
 * the first row's start of the field after it. */
KERNEL_PART Words gather(const char *text, const uint16_t *next, size_t stride, size_t distance)
{
    const char *base = text - 1 - distance;
#if VECTOR_SIZE == 32
    return (Words){word_load(base + next[0]), word_load(base + next[stride]),
                   word_load(base + next[2 * stride]), word_load(base + next[3 * stride])};
#else
    return (Words){word_load(base + next[0]), word_load(base + next[stride])};
#endif
}

/* Not zero where a byte is above 9. */
KERNEL_PART Words find_non_digits(Words digits)
{
#if VECTOR_SIZE == 32
    return (Words)_mm256_subs_epu8((__m256i)digits, _mm256_set1_epi8(9));
#else
    return (Words)((Bytes)digits > 9);
#endif
}

/* The number times `scale`, which is at most 1000; the result must fit in 32 bits. */
KERNEL_PART Words add_up_digits(Words digits, uint32_t scale)
{
#if VECTOR_SIZE == 32
    const __m256i twos = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
    const Quads fours = (Quads)_mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
#else
    const Pairs twos = (Pairs)digits * (10 << 8 | 1) >> 8;
    const Quads fours = (Quads)twos * (100 << 16 | 1) >> 16;
#endif
    const Words weights = (Words){0} + ((uint64_t)scale << 32 | UINT64_C(10000) * scale);
    const Words halves = (Words)(fours * (Quads)weights);
    return (halves + (halves << 32)) >> 32;
}

KERNEL_PART Words numbers_at(const char *text, const uint16_t *next, size_t stride,
                             CsvNumbers numbers, Words *faults)
{
    Words words = gather(text, next, stride, 8), bad = {0};
    if (numbers.ends_in_cr) {
        bad |= words >> 56 ^ '\r';
        words <<= 8;
    }
    if (numbers.is_quoted) {
        bad |= words >> 56 ^ '"';
        words <<= 8;
    }
    /* The last separator and all before it belong to other fields. */
    Words before = (Words)((Bytes)words == (uint8_t)numbers.separator);
    before |= before >> 8;
    before |= before >> 16;
    before |= before >> 32;
    if (numbers.is_quoted) {
        bad |= (words ^ EVERY_BYTE('"')) & before << 8 & ~before;
        before |= before << 8;
    }
    /* At least one digit; at most seven, or six if they are scaled. */
    const uint64_t no_digit = numbers.scale == 1 ? 0xff : 0xff00;
    const Words digits = (words ^ EVERY_BYTE('0')) & ~before;
    *faults = bad | find_non_digits(digits) | ((before ^ no_digit) & (no_digit | TOP_BYTE));
    return add_up_digits(digits, numbers.scale);
}

KERNEL_PART Words stamps_at(const char *text, const uint16_t *next, size_t stride,
                            const CsvStamps *stamps, size_t anchors, Words *faults)
{
    const Words digits = gather(text, next, stride, 8 + stamps->suffix_size) ^ EVERY_BYTE('0');
    *faults = find_non_digits(digits);
    for (size_t i = 0; i < anchors; i++) {
        const Words words = gather(text, next, stride, stamps->anchors[i].distance);
        *faults |= (words & stamps->anchors[i].mask) ^ stamps->anchors[i].expected;
    }
    return add_up_digits(digits, 1) * stamps->scale + stamps->base;
}

KERNEL_PART Words values_at(const char *text, const uint16_t *next, size_t stride,
                            const CsvNumbers *numbers, const CsvStamps *stamps, uint64_t *values)
{
    Words faults;
    Words parsed = numbers ? numbers_at(text, next, stride, *numbers, &faults)
                           : stamps_at(text, next, stride, stamps, stamps->anchor_count, &faults);
    parsed |= ~(Words)(faults == 0);
    memcpy(values, &parsed, sizeof parsed);
    return faults;
}

/* One of `numbers` and `stamps` is null, which is known when this is inlined. */
KERNEL_PART bool parse_column(CsvRows rows, size_t column, const CsvNumbers *numbers,
                              const CsvStamps *stamps, uint64_t *values)
{
    const uint16_t *next = rows.starts + column + 1;
    Words faults = {0};
    size_t row = 0;
    for (; row + LANES <= rows.count; row += LANES, next += LANES * rows.columns)
        faults |= values_at(rows.text, next, rows.columns, numbers, stamps, values + row);
    /* The last few fill all lanes with one row. */
    for (; row < rows.count; row++, next += rows.columns)
        faults |= values_at(rows.text, next, 0, numbers, stamps, values + row);
    return is_zero(faults);
}

static KERNEL bool parse_numbers(CsvRows rows, const CsvNumbers *numbers, uint64_t *values)
{
    /* Copies, which no store can change. The first gives the common case a loop of its own. */
    const CsvNumbers bare = {.separator = numbers->separator, .scale = numbers->scale};
    const CsvNumbers any = *numbers;
    if (!any.is_quoted && !any.ends_in_cr)
        return parse_column(rows, any.column, &bare, NULL, values);
    return parse_column(rows, any.column, &any, NULL, values);
}

static KERNEL bool parse_stamps(CsvRows rows, const CsvStamps *stamps, uint64_t *values)
{
    const CsvStamps copy = *stamps;
    if (copy.anchor_count == 1)
        return parse_column(rows, copy.column, NULL, &copy, values);
    return parse_column(rows, copy.column, NULL, stamps, values);
}
