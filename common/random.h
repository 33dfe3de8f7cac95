/* Seeded random numbers (SplitMix64) that are the same on every machine. */
#pragma once

#include "common/base.h"

typedef struct {
    uint64_t state; /* any seed */
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* From 0 to limit - 1. */
static inline uint64_t random_below(Random *random, uint64_t limit)
{
    return (uint64_t)(((unsigned __int128)random_next(random) * limit) >> 64);
}

/* Strictly between 0 and 1, so that its logarithm exists. */
static inline double random_fraction(Random *random)
{
    return ((double)(random_next(random) >> 12) + 0.5) * 0x1p-52;
}
