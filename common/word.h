/* Eight bytes of text at a time in one integer, with the first in the lowest byte. A mask has the
 * top bit of each byte for which something holds. */
#pragma once

#include <string.h>

#include "common/base.h"

enum { WORD_SIZE = sizeof(uint64_t) };

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

static ALWAYS_INLINE uint64_t word_load(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* `limit` is from 1 to 128. */
static ALWAYS_INLINE uint64_t word_below(uint64_t word, uint8_t limit)
{
    return ~(((word & EVERY_BYTE(0x7f)) + EVERY_BYTE(0x80 - limit)) | word) & EVERY_BYTE(0x80);
}

static ALWAYS_INLINE uint64_t word_equal(uint64_t word, char byte)
{
    return word_below(word ^ EVERY_BYTE(byte), 1);
}

static ALWAYS_INLINE uint64_t word_digits(uint64_t word)
{
    return word_below(word ^ EVERY_BYTE('0'), 10);
}

/* The index of the first byte in a mask, or WORD_SIZE. */
static ALWAYS_INLINE size_t word_first(uint64_t mask)
{
    return mask ? (size_t)__builtin_ctzll(mask) / 8 : WORD_SIZE;
}

/* The number of digits that the word begins with. */
static ALWAYS_INLINE size_t word_digit_count(uint64_t word)
{
    return word_first(word_digits(word) ^ EVERY_BYTE(0x80));
}

/* The value of the first `count` bytes, from 1 to 8, which are digits. */
static ALWAYS_INLINE uint32_t word_to_number(uint64_t word, size_t count)
{
    word = (word & EVERY_BYTE(0xf)) << 8 * (WORD_SIZE - count);
    word = (word * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(word * (UINT64_C(10000) << 32 | 1) >> 32);
}
