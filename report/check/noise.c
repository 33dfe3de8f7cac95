#include "report/check/noise.h"

#define TAIL 0.025
#define Z 1.959964 /* the normal law leaves TAIL beyond this many deviations */

/* Below this, the spread of the samples says too little about that of their mean. */
enum { LEAST_FOR_A_MEAN = 20 };

/* The largest k for which fewer than k of `count` trials succeed with a chance of at most TAIL. */
static uint64_t lower_rank(double chance, uint64_t count)
{
    enum { NORMAL_FROM_DEVIATION = 100, NEGLIGIBLE_DEVIATIONS = 10 };
    const double n = (double)count, mean = n * chance, deviation = sqrt(mean * (1 - chance));
    if (chance <= 0 || chance >= 1)
        return chance <= 0 ? 0 : count;
    if (deviation > NORMAL_FROM_DEVIATION)
        return (uint64_t)(mean - Z * deviation + 0.5);
    uint64_t k = (uint64_t)fmax(0, mean - NEGLIGIBLE_DEVIATIONS * (deviation + 1));
    /* Terms in proportion to the binomial's, each from the one before, as factorials of a large
     * count would lose all precision. */
    const uint64_t first = k,
                   last = (uint64_t)fmin(n, mean + NEGLIGIBLE_DEVIATIONS * (deviation + 1));
    const double odds = chance / (1 - chance);
    double whole = 0, term = 1;
    for (; k <= last; k++) {
        whole += term;
        term *= (double)(count - k) / (double)(k + 1) * odds;
    }
    double below = term = 1;
    for (k = first; k < last && below <= TAIL * whole; k++) {
        term *= (double)(count - k) / (double)(k + 1) * odds;
        below += term;
    }
    return k;
}

RankRange noise_ranks(Percentile percentile, uint64_t count)
{
    return (RankRange){lower_rank((double)percentile / PERCENT(100), count),
                       count + 1 -
                           lower_rank((double)(PERCENT(100) - percentile) / PERCENT(100), count)};
}

static Confidence of_percentile(Meter *meter, const Basis *basis, const Cell *cell,
                                Percentile percentile)
{
    const Distribution distribution = cell_distribution(meter, basis, cell);
    const Times times = cell_times(basis, cell);
    const RankRange ranks = noise_ranks(percentile, distribution.total);
    return (Confidence){
        ranks.low ? ms_of(time_at_rank_us(distribution, &times, ranks.low)) : -INFINITY,
        ranks.high <= distribution.total ? ms_of(time_at_rank_us(distribution, &times, ranks.high))
                                         : INFINITY};
}

static Confidence of_mean(double mean, double stddev, uint64_t count)
{
    const double reach =
        count < LEAST_FOR_A_MEAN || isnan(stddev) ? INFINITY : Z * stddev / sqrt((double)count - 1);
    return (Confidence){mean - reach, mean + reach};
}

/* The score interval, which also holds for a count of 0. */
static Confidence of_count(double count, double scale)
{
    const double middle = count + Z * Z / 2, reach = Z * sqrt(count + Z * Z / 4);
    return (Confidence){(middle - reach) * scale, (middle + reach) * scale};
}

static Confidence of_share(double share, double count, double scale)
{
    const double weight = Z * Z / count;
    const double middle = share + weight / 2;
    const double reach = sqrt(weight * (share * (1 - share) + weight / 4));
    return (Confidence){(middle - reach) / (1 + weight) * scale,
                        (middle + reach) / (1 + weight) * scale};
}

Confidence noise_confidence(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us,
                            Figure figure)
{
    const double value = cell_figure(meter, basis, cell, runtime_us, figure);
    const double requests = (double)cell_samples(cell);
    switch (figure.kind) {
    case FIGURE_PERCENTILE:
        return of_percentile(meter, basis, cell, figure.percentile);
    case FIGURE_MEAN:
        return of_mean(value, cell_figure(meter, basis, cell, 0, (Figure){FIGURE_STDDEV, 0}),
                       cell_times(basis, cell).count);
    case FIGURE_REQUESTS:
    case FIGURE_ERRORS:
        return of_count(value, 1);
    case FIGURE_TPS:
    case FIGURE_RECEIVED_KB_S:
    case FIGURE_SENT_KB_S:
        return of_count(requests, requests > 0 ? value / requests : 1 / seconds_of(runtime_us));
    case FIGURE_ERROR_PERCENT:
        return of_share(value / 100, requests, 100);
    case FIGURE_APDEX:
        return of_share(value, requests, 1);
    default:
        return (Confidence){value, value};
    }
}
