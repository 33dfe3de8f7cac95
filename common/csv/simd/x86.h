/* What the AVX2 and AVX-512 kernels share. */
#pragma once

#include <immintrin.h>

#define X86_FEATURES "avx2,bmi,bmi2,lzcnt,popcnt,pclmul"

static inline __attribute__((always_inline, target("pclmul"))) unsigned long long
prefix_xor_by_clmul(unsigned long long bits)
{
    const __m128i product =
        _mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0);
    return (unsigned long long)_mm_cvtsi128_si64(product);
}

/* Every CPU with these has LZCNT and POPCNT too. */
static inline int has_x86_features(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul");
}
