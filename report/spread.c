#include "report/spread.h"

/* The edges within a decade, in tenths, from the finest set to the coarsest. Each band is about as
 * much wider than the last, as one that stood out would look like a peak. */
static const uint8_t decades[][11] = {
    {10, 13, 16, 20, 25, 32, 40, 50, 63, 80}, {10, 15, 22, 32, 46, 68}, {10, 20, 50}, {10}};

/* Whole milliseconds would fall unevenly into bands with edges between them. */
static uint64_t grain_us(Distribution distribution)
{
    for (size_t i = 0; i < distribution.bin_count; i++) {
        if (distribution.bins[i].value_us % US_PER_MS)
            return 1;
    }
    return US_PER_MS;
}

static Bands equal_bands(uint64_t min_us, uint64_t max_us, uint64_t grain, size_t limit)
{
    uint64_t width = grain;
    for (unsigned i = 0; max_us / width - min_us / width >= limit; i++)
        width = i % 3 == 1 ? width * 5 / 2 : width * 2;
    Bands bands = {.count = max_us / width - min_us / width + 1};
    for (size_t i = 0; i <= bands.count; i++)
        bands.edges_us[i] = (min_us / width + i) * width;
    return bands;
}

static bool growing_bands(Bands *bands, uint64_t min_us, uint64_t max_us, uint64_t grain,
                          const uint8_t *tenths, size_t limit)
{
    *bands = (Bands){0};
    for (uint64_t decade = grain;; decade *= 10) {
        for (const uint8_t *step = tenths; *step; step++) {
            const uint64_t edge_us = decade * *step / 10 / grain * grain;
            if (edge_us == bands->edges_us[bands->count])
                continue;
            if (edge_us > min_us && bands->count++ == limit)
                return false;
            bands->edges_us[bands->count] = edge_us;
            if (edge_us > max_us)
                return true;
        }
    }
}

Bands bands_for(Distribution distribution, size_t limit)
{
    enum { NARROW_RATIO = 8 };
    Bands bands = {0};
    if (!distribution.bin_count)
        return bands;
    limit = MIN(limit, BAND_LIMIT);
    const uint64_t min_us = distribution.bins[0].value_us;
    const uint64_t max_us = distribution.bins[distribution.bin_count - 1].value_us;
    const uint64_t grain = grain_us(distribution);
    if (max_us > NARROW_RATIO * MAX(min_us, grain)) {
        for (size_t i = 0; i < COUNT_OF(decades); i++) {
            if (growing_bands(&bands, min_us, max_us, grain, decades[i], limit))
                return bands;
        }
    }
    return equal_bands(min_us, max_us, grain, limit);
}

void bands_count(const Bands *bands, Distribution distribution, uint64_t *counts)
{
    memset(counts, 0, bands->count * sizeof *counts);
    for (size_t i = 0, band = 0; bands->count && i < distribution.bin_count; i++) {
        while (band + 1 < bands->count &&
               distribution.bins[i].value_us >= bands->edges_us[band + 1])
            band++;
        counts[band] = add_saturating(counts[band], distribution.bins[i].count);
    }
}

Curve curve_measure(Meter *meter, const Basis *basis, const Cell *cell, unsigned steps)
{
    const Distribution distribution = cell_distribution(meter, basis, cell);
    const Times times = cell_times(basis, cell);
    Curve curve = {0};
    if (!distribution.total)
        return curve;
    size_t bin = 0;
    uint64_t count = distribution.bins[0].count;
    for (unsigned i = 0, halvings = 0; halvings < 64; halvings = ++i / steps) {
        /* What lies above the point is `above` parts in 2 * steps << halvings. */
        const unsigned above = 2 * steps - i % steps;
        const uint64_t beyond =
            (uint64_t)((unsigned __int128)distribution.total * above / steps >> (halvings + 1));
        if (!beyond)
            break;
        const uint64_t rank = distribution.total - beyond;
        while (count < rank)
            count += distribution.bins[++bin].count;
        LIST_PUSH(&curve, (CurvePoint){1 - ldexp((double)above / steps, -(int)halvings - 1),
                                       ms_of(time_at_rank_us(distribution, &times, rank)), count});
    }
    LIST_PUSH(&curve, (CurvePoint){1, ms_of((double)times.max_us), distribution.total});
    return curve;
}
