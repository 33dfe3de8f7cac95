/* Figures against their definitions, worked out from sorted samples. */
#include "common/random.h"
#include "report/spread.h"
#include "tests/support/unit.h"

enum { MOST_SAMPLES = 700, ROUNDS = 300 };

typedef struct {
    uint64_t sorted_us[MOST_SAMPLES];
    size_t count;
    Cell cell;
} Samples;

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void draw_samples(Samples *samples, Random *random, uint64_t grain_us, Meter *meter)
{
    const uint64_t least = random_below(random, 3) * random_below(random, 500);
    const uint64_t range = UINT64_C(1) << random_below(random, 30);
    Times times = {.count = samples->count = 1 + random_below(random, MOST_SAMPLES)};
    for (size_t i = 0; i < samples->count; i++) {
        samples->sorted_us[i] =
            (least + random_below(random, 1 + random_below(random, range))) * grain_us;
        times.sum_us += samples->sorted_us[i];
    }
    bin_counter_add_values(meter->counter, samples->sorted_us, samples->count);
    qsort(samples->sorted_us, samples->count, sizeof(uint64_t), compare_times);
    times.min_us = samples->sorted_us[0];
    times.max_us = samples->sorted_us[samples->count - 1];
    times.histogram = arena_copy(&meter->arena, bin_counter_pack(meter->counter));
    samples->cell = (Cell){.span = SPAN_EMPTY, .succeeded = times};
}

static double nearest_rank_ms(const Samples *samples, Percentile percentile)
{
    size_t rank = 1;
    while (rank * PERCENT(100) < (uint64_t)percentile * samples->count)
        rank++;
    return (double)samples->sorted_us[rank - 1] / 1000;
}

static double interpolated_ms(const Samples *samples, Percentile percentile)
{
    const double position = (double)percentile / PERCENT(100) * (double)(samples->count + 1);
    const size_t below = MIN(MAX((size_t)position, 1), samples->count);
    const size_t above = MIN((size_t)position + 1, samples->count);
    const double low = (double)samples->sorted_us[below - 1],
                 high = (double)samples->sorted_us[above - 1];
    return (low + (position - floor(position)) * (high - low)) / 1000;
}

static void assert_near(double actual, double expected, double share)
{
    if (!(fabs(actual - expected) <= share * expected))
        fail_msg("got %.17g, expected %.17g", actual, expected);
}

static void percentiles_equal_those_of_sorted_samples(void **state)
{
    Random random = {1};
    Meter meter = meter_new();
    Samples samples;
    for (int round = 0; round < ROUNDS; round++) {
        const bool is_whole = round % 2;
        draw_samples(&samples, &random, is_whole ? US_PER_MS : 1, &meter);
        const Percentile percentile = round % 3
                                          ? PERCENT(1 + random_below(&random, 100))
                                          : (Percentile)(1 + random_below(&random, PERCENT(100)));
        const Figure figure = {FIGURE_PERCENTILE, percentile};
        assert_near(cell_figure(&meter, &(Basis){0}, &samples.cell, 0, figure),
                    nearest_rank_ms(&samples, percentile), is_whole ? 0 : 5e-4);
        assert_near(cell_figure(&meter, &(Basis){.is_jmeter = true}, &samples.cell, 0, figure),
                    interpolated_ms(&samples, percentile), is_whole ? 1e-9 : 5e-4);
    }
    meter_free(&meter);
}

static void the_spread_equals_that_of_the_samples(void **state)
{
    Random random = {2};
    Meter meter = meter_new();
    Samples samples;
    for (int round = 0; round < ROUNDS; round++) {
        draw_samples(&samples, &random, US_PER_MS, &meter);
        const Row row = row_measure(&meter, &(Basis){0}, &samples.cell, 0);
        double squares = 0;
        for (size_t i = 0; i < samples.count; i++)
            squares += pow((double)samples.sorted_us[i] / 1000 - row.figures[FIGURE_MEAN], 2);
        assert_near(row.figures[FIGURE_STDDEV], sqrt(squares / (double)samples.count), 1e-9);
    }
    meter_free(&meter);
}

static void ranks_are_exact_for_any_count(void **state)
{
    assert_int_equal(percentile_rank(PERCENT(7), 100), 7); /* 0.07 * 100 is above 7 in doubles */
    assert_int_equal(percentile_rank(1, 1), 1);
    assert_int_equal(percentile_rank(PERCENT(50), (UINT64_C(1) << 63) + 1),
                     (UINT64_C(1) << 62) + 1);
    assert_int_equal(percentile_rank(PERCENT(100), UINT64_MAX - 1), UINT64_MAX - 1);
}

static void bands_hold_each_sample_once(void **state)
{
    Random random = {3};
    Meter meter = meter_new();
    Samples samples;
    for (int round = 0; round < ROUNDS; round++) {
        draw_samples(&samples, &random, US_PER_MS, &meter);
        const Distribution distribution = cell_distribution(&meter, &(Basis){0}, &samples.cell);
        const size_t limit = 20 + random_below(&random, 40);
        const Bands bands = bands_for(distribution, limit);
        uint64_t counts[BAND_LIMIT];
        bands_count(&bands, distribution, counts);
        assert_in_range(bands.count, 1, limit);
        size_t next = 0;
        for (size_t band = 0; band < bands.count; band++) {
            assert_int_equal(bands.edges_us[band] % US_PER_MS, 0);
            for (uint64_t i = 0; i < counts[band]; i++)
                assert_in_range(samples.sorted_us[next++], bands.edges_us[band],
                                bands.edges_us[band + 1] - 1);
        }
        assert_int_equal(next, samples.count);
    }
    meter_free(&meter);
}

static void the_curve_is_made_of_nearest_ranks(void **state)
{
    Random random = {4};
    Meter meter = meter_new();
    Samples samples;
    for (int round = 0; round < ROUNDS; round++) {
        draw_samples(&samples, &random, US_PER_MS, &meter);
        const Curve curve = curve_measure(&meter, &(Basis){0}, &samples.cell, 4);
        assert_true(curve.items[0].fraction == 0 && curve.items[curve.count - 1].fraction == 1);
        for (size_t i = 0; i < curve.count; i++) {
            const size_t rank =
                (size_t)fmax(1, ceil(curve.items[i].fraction * (double)samples.count));
            assert_near(curve.items[i].value_ms, (double)samples.sorted_us[rank - 1] / 1000, 0);
            assert_in_range(curve.items[i].count, rank, samples.count);
        }
        free(curve.items);
    }
    meter_free(&meter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_equal_those_of_sorted_samples),
        cmocka_unit_test(the_spread_equals_that_of_the_samples),
        cmocka_unit_test(ranks_are_exact_for_any_count),
        cmocka_unit_test(bands_hold_each_sample_once),
        cmocka_unit_test(the_curve_is_made_of_nearest_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
