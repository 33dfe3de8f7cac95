/* What the two sets of AVX2 kernels share. */
#pragma once

#ifdef __x86_64__
#include "common/csv/simd/x86.h"

#define VECTOR_SIZE 32
#define KERNEL __attribute__((target(X86_FEATURES)))
#include "common/csv/simd/vector.h"

KERNEL_PART uint64_t find_in_half(const char *half, char byte)
{
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8((__m256i)load_words(half), _mm256_set1_epi8(byte)));
}

KERNEL_PART uint64_t find_byte(const char *chunk, char byte)
{
    return find_in_half(chunk, byte) | find_in_half(chunk + 32, byte) << 32;
}

KERNEL_PART uint64_t prefix_xor(uint64_t bits)
{
    return prefix_xor_by_clmul(bits);
}
#endif
