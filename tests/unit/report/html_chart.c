/* The scales, ticks and spelling of the HTML page's charts. */
#include "common/random.h"
#include "report/render/html/chart/bands.h"
#include "report/render/html/chart/scale.h"
#include "report/render/html/chart/track_charts.h"
#include "report/render/html/wording.h"
#include "tests/support/unit.h"

static double random_magnitude(Random *random)
{
    return pow(10, 24 * random_fraction(random) - 6);
}

static void assert_holds(const Scale *scale, double lowest, double highest)
{
    assert_true(scale->low <= lowest && scale->high >= highest);
    assert_in_range(scale->tick_count, 2, SCALE_TICK_LIMIT);
    for (size_t i = 1; i < scale->tick_count; i++)
        assert_true(scale_place(scale, scale->ticks[i]) >=
                    scale_place(scale, scale->ticks[i - 1]) + 0.1);
}

static void a_scale_holds_its_values_and_spaces_its_ticks(void **state)
{
    Random random = {1};
    for (int i = 0; i < 10000; i++) {
        const double a = random_magnitude(&random), b = random_magnitude(&random);
        const Scale linear = scale_linear(a, 0);
        assert_holds(&linear, 0, a);
        assert_true(scale_place(&linear, a) > 0.6);
        const Scale logarithmic = scale_logarithmic(fmin(a, b), fmax(a, b));
        assert_holds(&logarithmic, fmin(a, b), fmax(a, b));
    }
    assert_int_equal(scale_linear(2, 1).tick_count, 3);
    assert_true(scale_linear(0, 0).high > 0);
}

static void any_bands_get_a_ruler(void **state)
{
    Random random = {2};
    for (int i = 0; i < 10000; i++) {
        const uint64_t low_us = random_below(&random, UINT64_C(1) << random_below(&random, 40));
        const uint64_t width_us = random_below(&random, UINT64_C(1) << random_below(&random, 40));
        const Bin bins[] = {{histogram_round(low_us), 1}, {histogram_round(low_us + width_us), 1}};
        const Bands bands = bands_for((Distribution){bins, 2, 2}, 20 + random_below(&random, 45));
        const Ruler ruler = ruler_of_bands(&bands);
        assert_in_range(ruler.count, 2, RULER_LIMIT);
        for (size_t k = 1; k < ruler.count; k++)
            assert_string_not_equal(ruler.names[k].text, ruler.names[k - 1].text);
    }
}

static void numbers_are_spelt_for_people(void **state)
{
    assert_string_equal(spell_count(999).text, "999");
    assert_string_equal(spell_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(spell_value(1234.5, UNIT_RATE).text, "1,234.5");
    assert_string_equal(spell_value(0.00012, UNIT_RATE).text, "0.00012");
    assert_string_equal(spell_value(NAN, UNIT_MS).text, "");
    assert_string_equal(spell_tick(0.05, UNIT_MS).text, "50µs");
    assert_string_equal(spell_tick(1500, UNIT_MS).text, "1.5s");
    assert_string_equal(spell_tick(3 * 0.2, UNIT_PERCENT).text, "0.6%");
    assert_string_equal(spell_tick(2e7, UNIT_COUNT).text, "20M");
}

static void a_period_names_its_date_once(void **state)
{
    Arena arena = {0};
    const int64_t midnight_us = 86400 * US_PER_S;
    assert_text_equal(spell_period(&arena, midnight_us + 1, midnight_us + 60 * US_PER_S),
                      "1970-01-02 00:00:00 to 00:01:00");
    assert_text_equal(spell_period(&arena, midnight_us - 250 * US_PER_MS, midnight_us),
                      "1970-01-01 23:59:59.750 to 1970-01-02 00:00:00");
    arena_free(&arena);
}

static void the_picked_percentiles_keep_both_ends(void **state)
{
    const Basis basis = {.percentiles = {{PERCENT(99), PERCENT(50), PERCENT(95), PERCENT(75)}, 4}};
    const PercentileList picked = percentile_list_pick(basis.percentiles, 3);
    const Percentile expected[] = {PERCENT(50), PERCENT(95), PERCENT(99)};
    assert_int_equal(picked.count, 3);
    assert_memory_equal(picked.items, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scale_holds_its_values_and_spaces_its_ticks),
        cmocka_unit_test(any_bands_get_a_ruler),
        cmocka_unit_test(numbers_are_spelt_for_people),
        cmocka_unit_test(a_period_names_its_date_once),
        cmocka_unit_test(the_picked_percentiles_keep_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
