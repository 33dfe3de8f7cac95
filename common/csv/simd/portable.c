/* The kernels for any CPU. */
#define VECTOR_SIZE 16
#define KERNEL
#include "common/csv/simd/baseline.h"

KERNEL_PART uint64_t find_byte(const char *chunk, char byte)
{
    uint64_t found = 0;
#pragma GCC unroll 4
    for (unsigned offset = 0; offset < CHUNK_SIZE; offset += VECTOR_SIZE) {
        const Words same = (Words)((Bytes)load_words(chunk + offset) == (uint8_t)byte);
        /* A different bit of each byte is kept, and the product adds them up in its top byte. */
        const Words bits = same & UINT64_C(0x8040201008040201);
        found |= (bits[0] * EVERY_BYTE(1) >> 56 | bits[1] * EVERY_BYTE(1) >> 56 << 8) << offset;
    }
    return found;
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(portable);
