/* The kernels for x86-64 with AVX2. */
#ifdef __x86_64__
#include "common/csv/simd/avx2.h"

KERNEL_PART uint16_t *put_starts(uint16_t *out, uint64_t separators, size_t offset)
{
    return put_starts_by_table(out, separators, offset);
}

static bool is_supported(void)
{
    return has_x86_features();
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(avx2);
#endif
