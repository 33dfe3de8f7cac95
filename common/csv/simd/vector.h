/* What the kernels are written in: the compiler's generic vectors. A file for an instruction set
 * defines VECTOR_SIZE and KERNEL (its function attributes), includes this, defines the three
 * functions declared below, and then includes kernels.h. */
#pragma once

#include "common/csv/simd.h"
#include "common/word.h"

#ifndef VECTOR_SIZE /* as when a linter reads this file alone */
#define VECTOR_SIZE 16
#define KERNEL
#endif

#if VECTOR_SIZE == 32
#include <immintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels read text as words");

#define KERNEL_PART static ALWAYS_INLINE KERNEL

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_SIZE)));
typedef uint16_t Pairs __attribute__((vector_size(VECTOR_SIZE)));
typedef uint32_t Quads __attribute__((vector_size(VECTOR_SIZE)));
typedef uint64_t Words __attribute__((vector_size(VECTOR_SIZE)));

enum { LANES = VECTOR_SIZE / 8, CHUNK_SIZE = 64 };

/* Bit i is set if chunk[i] is `byte`, for CHUNK_SIZE bytes. */
KERNEL_PART uint64_t find_byte(const char *chunk, char byte);
/* Bit i is the parity of bits 0 to i. */
KERNEL_PART uint64_t prefix_xor(uint64_t bits);
/* Appends offset + i + 1 for each set bit i. It may write up to CHUNK_SIZE values in all. */
KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset);

KERNEL_PART Words load_words(const void *at)
{
    Words words;
    memcpy(&words, at, sizeof words);
    return words;
}

KERNEL_PART bool is_zero(Words words)
{
#if VECTOR_SIZE == 32
    return _mm256_testz_si256((__m256i)words, (__m256i)words);
#else
    return !(words[0] | words[1]);
#endif
}

KERNEL_PART bool has_byte(const char *chunk, char byte)
{
    Words same = {0};
#pragma GCC unroll 4
    for (size_t offset = 0; offset < CHUNK_SIZE; offset += VECTOR_SIZE)
        same |= (Words)((Bytes)load_words(chunk + offset) == (uint8_t)byte);
    return !is_zero(same);
}

typedef uint16_t EightOffsets __attribute__((vector_size(16)));

/* For each byte of a mask and each value of it, one more than the place of each set bit. */
extern uint16_t csv_offsets_after_bits[8][256][8];

/* A table, not a loop over the bits: the time is then the same for any text, with no branch. */
KERNEL_PART uint16_t *put_starts_by_table(uint16_t *out, uint64_t separators, size_t offset)
{
    const EightOffsets base = (EightOffsets){0} + (uint16_t)offset;
#pragma GCC unroll 8
    for (unsigned byte = 0; byte < 8; byte++) {
        /* The byte times the size of an entry, in one rotation. */
        const unsigned turn = (8 * byte + 60) % 64;
        const uint64_t place = (separators >> turn | separators << (64 - turn)) & 0xff0;
        EightOffsets starts;
        memcpy(&starts, (const char *)csv_offsets_after_bits[byte] + place, sizeof starts);
        starts += base;
        memcpy(out, &starts, sizeof starts);
        out += __builtin_popcountll(place);
    }
    return out;
}
