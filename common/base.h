/* Small definitions that every module uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for sorting. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define FLATTEN __attribute__((flatten))
#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)

#define US_PER_MS INT64_C(1000)
#define US_PER_S INT64_C(1000000)

/* A sum that stops at UINT64_MAX, whatever the order of its terms. Whoever writes or reports a
 * figure refuses that value, so nothing wraps and hot loops need no error path. */
static inline uint64_t add_saturating(uint64_t a, uint64_t b)
{
    const uint64_t sum = a + b;
    return sum < a ? UINT64_MAX : sum;
}

static ALWAYS_INLINE void prefetch_bytes(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
    /* GCC would otherwise drop the calls of a function that only prefetches. */
    __asm__ volatile("");
}
