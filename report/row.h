/* Turns cells into figures. This is the one place where a figure is defined. */
#pragma once

#include <math.h>

#include "report/figure.h"
#include "report/meter.h"

/* Both are inclusive. */
typedef struct {
    int64_t satisfied_us, tolerated_us;
} ApdexLimits;

/* The choices behind the figures. */
typedef struct {
    PercentileList percentiles;
    ApdexLimits apdex;
    bool include_errors;
    bool is_jmeter;   /* failures included, interpolated percentiles, each cell's own span */
    bool is_windowed; /* the cells are of one stretch of time, which rates are over in any case */
} Basis;

static inline bool basis_covers_failures(const Basis *basis)
{
    return basis->include_errors || basis->is_jmeter;
}

/* Times are in milliseconds. A figure that is not known is NAN, and is shown as a blank. */
typedef struct {
    const Cell *cell; /* the label, the samples, their codes and failures */
    uint64_t requests, errors;
    double figures[FIGURE_PERCENTILE];
    const double *percentiles; /* in the order of the basis */
} Row;

/* Rates are over `runtime_us`, and unknown if that is 0. The row lasts as long as the cell and the
 * meter's arena. */
Row row_measure(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us);
/* A percentile that the row's basis lacks is NAN. */
double row_figure(const Row *row, const Basis *basis, Figure figure);
/* How many a second `count` of the row's requests are, such as its failures. */
double row_rate_of(const Row *row, uint64_t count);
/* One figure, whichever percentiles the basis has. It takes nothing from the arena. */
double cell_figure(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us,
                   Figure figure);

/* The samples that the times cover, without their histogram. */
Times cell_times(const Basis *basis, const Cell *cell);
/* Their distribution, which is empty if some came as sums. Valid until the meter is next used. */
Distribution cell_distribution(Meter *meter, const Basis *basis, const Cell *cell);
/* Nearest rank, from 1 to `count`. */
uint64_t percentile_rank(Percentile percentile, uint64_t count);
/* Of a distribution that is not empty. The ends are exact, and no rounded time passes them. */
double time_at_rank_us(Distribution distribution, const Times *times, uint64_t rank);

static inline double ms_of(double time_us)
{
    return time_us / (double)US_PER_MS;
}

static inline double seconds_of(int64_t time_us)
{
    return (double)time_us / (double)US_PER_S;
}
