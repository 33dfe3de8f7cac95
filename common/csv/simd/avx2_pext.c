/* The kernels for x86-64 with AVX2 and a quick PEXT instruction, which AMD lacked before Zen 3. */
#ifdef __x86_64__
#include "common/csv/simd/avx2.h"

/* `places` has the bits whose place has some binary digit set. Gives that digit of the first 16
 * separators' places, one in each nibble. */
KERNEL_PART uint64_t digit_of_each(uint64_t separators, uint64_t places)
{
    return _pdep_u64(_pext_u64(places, separators), EVERY_BYTE(0x11));
}

/* One store in place of the table's eight, which are what limit it. */
KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    const int count = __builtin_popcountll(separators);
    if (UNLIKELY(count > 16))
        return put_starts_by_table(out, separators, offset);
    const uint64_t ones = digit_of_each(separators, EVERY_BYTE(0xaa)) +
                          2 * digit_of_each(separators, EVERY_BYTE(0xcc));
    const uint64_t fours = digit_of_each(separators, EVERY_BYTE(0xf0)) +
                           2 * digit_of_each(separators, UINT64_C(0xff00ff00ff00ff00));
    const uint64_t sixteens = digit_of_each(separators, UINT64_C(0xffff0000ffff0000)) +
                              2 * digit_of_each(separators, UINT64_C(0xffffffff00000000));
    const uint64_t below_sixteen = ones + 4 * fours;
    const __m128i low = _mm_cvtsi64_si128((long long)below_sixteen),
                  high = _mm_cvtsi64_si128((long long)sixteens);
    /* Each pair of bytes, low and high, holds two places: one in the low nibbles, one in the high.
     */
    const __m256i pairs = _mm256_cvtepu16_epi32(_mm_unpacklo_epi8(low, high));
    const __m256i nibbles = _mm256_or_si256(
        _mm256_and_si256(pairs, _mm256_set1_epi8(0x0f)),
        _mm256_and_si256(_mm256_slli_epi32(pairs, 12), _mm256_set1_epi32(0x0f0f0000)));
    const __m256i places = _mm256_maddubs_epi16(nibbles, _mm256_set1_epi16(16 << 8 | 1));
    _mm256_storeu_si256((__m256i *)out,
                        _mm256_add_epi16(places, _mm256_set1_epi16((short)(offset + 1))));
    return out + count;
}

static bool is_supported(void)
{
    return has_x86_features() && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(avx2_pext);
#endif
