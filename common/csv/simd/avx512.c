/* The kernels for x86-64 with AVX-512 (Ice Lake, Zen 4 and later). Only marking uses the wide
 * registers: the other kernels wait on loads and are no faster with them. */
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

KERNEL_PART void put_widened(uint16_t *out, __m256i places, size_t offset)
{
    _mm512_storeu_si512(
        out, _mm512_add_epi16(_mm512_cvtepu8_epi16(places), _mm512_set1_epi16((short)offset)));
}

/* Packs the places as bytes, since one instruction then covers the whole chunk. */
KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    typedef uint64_t EightWords __attribute__((vector_size(CHUNK_SIZE)));
    const EightWords one_to_64 =
        UINT64_C(0x0807060504030201) + EVERY_BYTE(8) * (EightWords){0, 1, 2, 3, 4, 5, 6, 7};
    const __m512i places = _mm512_maskz_compress_epi8(separators, (__m512i)one_to_64);
    const int count = __builtin_popcountll(separators);
    put_widened(out, _mm512_castsi512_si256(places), offset);
    if (UNLIKELY(count > 32))
        put_widened(out + 32, _mm512_extracti64x4_epi64(places, 1), offset);
    return out + count;
}

static bool is_supported(void)
{
    return has_x86_features() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(avx512);
#endif
