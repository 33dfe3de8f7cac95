/* The kernels for x86-64 with AVX-512 (Ice Lake, Zen 4 and later). Only marking uses the wide
 * registers: the other kernels wait on loads, not on arithmetic. */
#ifdef __x86_64__
#include "common/csv/simd/x86.h"

#define VECTOR_SIZE 32
#define KERNEL __attribute__((target(X86_FEATURES ",avx512f,avx512bw,avx512vbmi2")))
#include "common/csv/simd/vector.h"

KERNEL_PART uint64_t find_byte(const char *chunk, char byte)
{
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(chunk), _mm512_set1_epi8(byte));
}

KERNEL_PART uint64_t prefix_xor(uint64_t bits)
{
    return prefix_xor_by_clmul(bits);
}

KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    static const uint16_t after[32] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                       12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                                       23, 24, 25, 26, 27, 28, 29, 30, 31, 32};
    for (unsigned half = 0; half < 64; half += 32) {
        const uint32_t bits = (uint32_t)(separators >> half);
        const __m512i starts =
            _mm512_add_epi16(_mm512_loadu_si512(after), _mm512_set1_epi16((short)(offset + half)));
        _mm512_storeu_si512(out, _mm512_maskz_compress_epi16(bits, starts));
        out += __builtin_popcount(bits);
    }
    return out;
}

static bool is_supported(void)
{
    return has_x86_features() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(avx512);
#endif
