/* Histograms of times in microseconds. Whole milliseconds are exact at any size; finer values keep
 * four significant digits, and never less than the millisecond.
 *
 * At rest a histogram is packed: a Text of about a byte a bin (docs/summary-format.md). All
 * counting goes through a BinCounter, one for each thread, so any number of histograms costs
 * little memory and the work stays in the cache. */
#pragma once

#include "common/arena.h"
#include "common/buffer.h"

typedef struct {
    uint64_t value_us;
    uint64_t count;
} Bin;

/* Bins in ascending order, none empty. */
typedef struct {
    const Bin *bins;
    size_t bin_count;
    uint64_t total;
} Distribution;

/* Times above this (about 31 years) are no measurements, and readers refuse them. */
#define HISTOGRAM_LARGEST_US UINT64_C(1000000000000000)

uint64_t histogram_round(uint64_t value_us);

/* The time in milliseconds if it is a whole number of them, and else a huge number: multiplying by
 * the inverse of 125 divides exactly or scatters, and the rotation does the same for 8. */
static inline uint64_t exact_ms(uint64_t value_us)
{
    const uint64_t product = value_us * UINT64_C(0x1cac083126e978d5);
    return product >> 3 | product << 61;
}

typedef struct BinCounter BinCounter;

/* The least and the most mean nothing while `count` is 0. */
typedef struct {
    uint64_t count, sum_ms, min_ms, max_ms;
} CountedMs;

BinCounter *bin_counter_new(void);
void bin_counter_free(BinCounter *counter);
/* Rounds and counts each value once. Not for a counter that holds packed histograms too. */
void bin_counter_add_values(BinCounter *counter, const uint64_t *values_us, size_t count);
/* Likewise, from counts of 0 ms, 1 ms and so on. `size` is a multiple of 64, up to 65,536. */
CountedMs bin_counter_add_counts(BinCounter *counter, const uint32_t *counts_by_ms, size_t size);
/* `packed` must be valid. */
void bin_counter_add_packed(BinCounter *counter, Text packed);
/* Returns what was counted and empties the counter. Valid until it is next drained, also by a
 * histogram_sum function. */
Distribution bin_counter_drain(BinCounter *counter);
/* The bins of one valid histogram, with no need to count them. Valid as long. */
Distribution bin_counter_unpack(BinCounter *counter, Text packed);
/* Drains into the packed form, which is empty for no samples. Valid as long as a Distribution. */
Text bin_counter_pack(BinCounter *counter);
/* Adds the values to an empty counter and packs them, which is quicker in one step. */
Text bin_counter_pack_values(BinCounter *counter, const uint64_t *values_us, size_t count);

/* Whether bytes from outside are a packed histogram, and of how many samples. */
bool histogram_check(Text packed, uint64_t *total);

/* The sum of any number of packed histograms, in memory that follows its distinct values. Zeroed
 * when empty. Its functions need the counter to be empty. */
typedef struct {
    Buffer parts; /* each packed histogram after its size; added up when they have piled up */
    size_t compact_size;
} HistogramSum;

void histogram_sum_add(HistogramSum *sum, Text packed, BinCounter *counter);
/* Counts the sum into `counter`, which may hold others already: drain or pack it next. */
void histogram_sum_count(const HistogramSum *sum, BinCounter *counter);
/* Valid until the sum changes or the counter is drained. */
Text histogram_sum_pack(const HistogramSum *sum, BinCounter *counter);
void histogram_sum_clear(HistogramSum *sum);
void histogram_sum_free(HistogramSum *sum);

/* The value of the `rank`th smallest sample, from 1 to `total`. */
uint64_t distribution_at_rank(Distribution distribution, uint64_t rank);
