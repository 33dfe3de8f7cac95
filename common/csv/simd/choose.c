/* Lists the instruction sets, fills in the kernels' tables, and picks a set at run time. */
#include <pthread.h>

#include "common/csv/simd.h"

extern const CsvKernels csv_kernels_portable, csv_kernels_avx2, csv_kernels_avx2_pext,
    csv_kernels_avx512, csv_kernels_neon;

/* From the slowest to the fastest. */
static const CsvKernels *const sets[] = {
    &csv_kernels_portable,
#ifdef __x86_64__
    &csv_kernels_avx2,     &csv_kernels_avx2_pext, &csv_kernels_avx512,
#endif
#ifdef __aarch64__
    &csv_kernels_neon,
#endif
};

_Alignas(64) uint16_t csv_offsets_after_bits[8][256][8];
_Alignas(64) uint8_t csv_byte_masks[128];

static void fill_tables(void)
{
    for (unsigned byte = 0; byte < 8; byte++) {
        for (unsigned value = 0; value < 256; value++) {
            uint16_t *next = csv_offsets_after_bits[byte][value];
            for (unsigned bits = value << 1; bits; bits &= bits - 1)
                *next++ = (uint16_t)(8 * byte + (unsigned)__builtin_ctz(bits));
        }
    }
    memset(csv_byte_masks, 0xff, sizeof csv_byte_masks / 2);
}

/* Each set needs all that the one before it does, so the supported ones come first. */
const CsvKernels *csv_kernels_at(size_t index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    return index < COUNT_OF(sets) && sets[index]->is_supported() ? sets[index] : NULL;
}

bool csv_kernels_choose(const CsvKernels **kernels, Error *error)
{
    const char *wanted = getenv("TSPIPE_SIMD");
    const bool is_forced = wanted && *wanted;
    *kernels = NULL;
    const CsvKernels *next;
    for (size_t i = 0; (next = csv_kernels_at(i)); i++) {
        if (!is_forced || strcmp(wanted, next->name) == 0)
            *kernels = next;
    }
    return *kernels || error_usage(error,
                                   "TSPIPE_SIMD=%s: this machine has no such instruction set; "
                                   "the names are portable, avx2, avx2_pext, avx512 and neon",
                                   wanted);
}
