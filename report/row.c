#include "report/row.h"

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

static bool covers_failures(const Basis *basis, const Cell *cell)
{
    return basis_covers_failures(basis) && cell->failed.count;
}

Times cell_times(const Basis *basis, const Cell *cell)
{
    const Times *good = &cell->succeeded, *bad = &cell->failed;
    if (!covers_failures(basis, cell))
        return *good;
    if (!good->count)
        return *bad;
    return (Times){
        .count = add_saturating(good->count, bad->count),
        .batched = add_saturating(good->batched, bad->batched),
        .sum_us = add_saturating(good->sum_us, bad->sum_us),
        .min_us = MIN(good->min_us, bad->min_us),
        .max_us = MAX(good->max_us, bad->max_us),
    };
}

Distribution cell_distribution(Meter *meter, const Basis *basis, const Cell *cell)
{
    if (cell_times(basis, cell).batched)
        return (Distribution){0};
    if (!covers_failures(basis, cell))
        return bin_counter_unpack(meter->counter, cell->succeeded.histogram);
    bin_counter_add_packed(meter->counter, cell->succeeded.histogram);
    bin_counter_add_packed(meter->counter, cell->failed.histogram);
    return bin_counter_drain(meter->counter);
}

uint64_t percentile_rank(Percentile percentile, uint64_t count)
{
    const unsigned __int128 product = (unsigned __int128)percentile * count;
    if (product < UINT64_MAX / 2) /* a 128-bit division costs as much as the rest of a row */
        return ((uint64_t)product + PERCENT(100) - 1) / PERCENT(100);
    return (uint64_t)((product + PERCENT(100) - 1) / PERCENT(100));
}

double time_at_rank_us(Distribution distribution, const Times *times, uint64_t rank)
{
    if (rank <= 1 || rank >= distribution.total)
        return (double)(rank <= 1 ? times->min_us : times->max_us);
    const uint64_t value_us = distribution_at_rank(distribution, rank);
    return (double)MIN(MAX(value_us, times->min_us), times->max_us);
}

static double percentile_us(const Basis *basis, Distribution distribution, const Times *times,
                            Percentile percentile)
{
    if (!distribution.total)
        return NAN;
    if (!basis->is_jmeter)
        return time_at_rank_us(distribution, times,
                               percentile_rank(percentile, distribution.total));
    const unsigned __int128 position =
        (unsigned __int128)percentile * distribution.total + percentile;
    const uint64_t rank = (uint64_t)(position / PERCENT(100));
    const double fraction = (double)(uint64_t)(position % PERCENT(100)) / PERCENT(100);
    const double below = time_at_rank_us(distribution, times, rank);
    return below + fraction * (time_at_rank_us(distribution, times, rank + 1) - below);
}

/* Of the population, about the histogram's own mean, so that equal times give exactly 0. */
static double stddev_us(Distribution distribution)
{
    if (!distribution.total)
        return NAN;
    const uint64_t origin_us = distribution.bins[0].value_us;
    double sum = 0, squares = 0;
    for (size_t i = 0; i < distribution.bin_count; i++)
        sum += (double)(distribution.bins[i].value_us - origin_us) *
               (double)distribution.bins[i].count;
    const double mean = sum / (double)distribution.total;
    for (size_t i = 0; i < distribution.bin_count; i++) {
        const double deviation = (double)(distribution.bins[i].value_us - origin_us) - mean;
        squares += deviation * deviation * (double)distribution.bins[i].count;
    }
    return sqrt(squares / (double)distribution.total);
}

/* A satisfied request scores 1, a tolerated one a half, and a slower or failed one nothing. */
static double apdex(ApdexLimits limits, Distribution successes, uint64_t requests)
{
    double halves = 0;
    for (size_t i = 0; i < successes.bin_count; i++) {
        const Bin bin = successes.bins[i];
        if (bin.value_us > (uint64_t)limits.tolerated_us)
            break;
        halves += (double)bin.count * (bin.value_us <= (uint64_t)limits.satisfied_us ? 2 : 1);
    }
    return ratio(halves / 2, (double)requests);
}

static double kb_per_s(Total bytes, double runtime_s)
{
    return bytes.samples ? ratio((double)bytes.sum / KIB, runtime_s) : NAN;
}

static double mean_ms(uint64_t sum_us, uint64_t count)
{
    return ratio((double)sum_us, (double)count * US_PER_MS);
}

static Row measure(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us,
                   double *percentiles)
{
    if (basis->is_jmeter && !basis->is_windowed && !span_is_empty(cell->span))
        runtime_us = cell->span.last_end_us - cell->span.first_start_us;
    const double runtime_s = seconds_of(runtime_us);
    const Times times = cell_times(basis, cell);
    const Total *totals = cell->totals;
    Distribution distribution = cell_distribution(meter, basis, cell);
    for (size_t i = 0; i < basis->percentiles.count; i++)
        percentiles[i] =
            ms_of(percentile_us(basis, distribution, &times, basis->percentiles.items[i]));

    Row row = {cell, cell_samples(cell), cell->failed.count, .percentiles = percentiles};
    double *figures = row.figures;
    figures[FIGURE_REQUESTS] = (double)row.requests;
    figures[FIGURE_ERRORS] = (double)row.errors;
    figures[FIGURE_TPS] = ratio((double)row.requests, runtime_s);
    figures[FIGURE_ERROR_PERCENT] = ratio(100 * (double)row.errors, (double)row.requests);
    figures[FIGURE_MEAN] = mean_ms(times.sum_us, times.count);
    figures[FIGURE_MIN] = distribution.total ? ms_of((double)times.min_us) : NAN;
    figures[FIGURE_MAX] = distribution.total ? ms_of((double)times.max_us) : NAN;
    figures[FIGURE_STDDEV] = ms_of(stddev_us(distribution));
    figures[FIGURE_RECEIVED_KB_S] = kb_per_s(totals[TOTAL_BYTES], runtime_s);
    figures[FIGURE_SENT_KB_S] = kb_per_s(totals[TOTAL_SENT_BYTES], runtime_s);
    figures[FIGURE_LATENCY] =
        mean_ms(totals[TOTAL_LATENCY_US].sum, totals[TOTAL_LATENCY_US].samples);
    figures[FIGURE_CONNECT] =
        mean_ms(totals[TOTAL_CONNECT_US].sum, totals[TOTAL_CONNECT_US].samples);
    if (covers_failures(basis, cell))
        distribution = cell_distribution(meter, &(const Basis){0}, cell);
    figures[FIGURE_APDEX] =
        cell->succeeded.batched ? NAN : apdex(basis->apdex, distribution, row.requests);
    return row;
}

Row row_measure(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us)
{
    return measure(meter, basis, cell, runtime_us,
                   arena_take(&meter->arena, basis->percentiles.count * sizeof(double)));
}

double row_figure(const Row *row, const Basis *basis, Figure figure)
{
    if (figure.kind != FIGURE_PERCENTILE)
        return row->figures[figure.kind];
    for (size_t i = 0; i < basis->percentiles.count; i++) {
        if (basis->percentiles.items[i] == figure.percentile)
            return row->percentiles[i];
    }
    return NAN;
}

double row_rate_of(const Row *row, uint64_t count)
{
    return row->figures[FIGURE_TPS] * (count ? (double)count / (double)row->requests : 0);
}

double cell_figure(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us,
                   Figure figure)
{
    if (figure.kind == FIGURE_PERCENTILE) {
        const Times times = cell_times(basis, cell);
        return ms_of(
            percentile_us(basis, cell_distribution(meter, basis, cell), &times, figure.percentile));
    }
    Basis others = *basis;
    others.percentiles.count = 0;
    return measure(meter, &others, cell, runtime_us, &(double){0}).figures[figure.kind];
}
