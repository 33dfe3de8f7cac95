/* The kernels for 64-bit Arm. */
#ifdef __aarch64__
#include <arm_neon.h>

#define VECTOR_SIZE 16
#define KERNEL
#include "common/csv/simd/baseline.h"

KERNEL_PART uint8x16_t find_in_quarter(const char *quarter, char byte)
{
    const uint8x16_t places = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    return vandq_u8(vceqq_u8(vld1q_u8((const uint8_t *)quarter), vdupq_n_u8((uint8_t)byte)),
                    places);
}

KERNEL_PART uint64_t find_byte(const char *chunk, char byte)
{
    const uint8x16_t low =
        vpaddq_u8(find_in_quarter(chunk, byte), find_in_quarter(chunk + 16, byte));
    const uint8x16_t high =
        vpaddq_u8(find_in_quarter(chunk + 32, byte), find_in_quarter(chunk + 48, byte));
    const uint8x16_t all = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
}

#include "common/csv/simd/kernels.h"

DEFINE_KERNELS(neon);
#endif
