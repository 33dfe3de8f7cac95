/* Figures as text. */
#include "report/number.h"
#include "common/random.h"
#include "tests/support/unit.h"

static void figures_get_the_digits_that_they_need(void **state)
{
    static const struct {
        double value;
        Unit unit;
        const char *brief, *precise;
    } cases[] = {
        {0, UNIT_PERCENT, "0.0", "0.0"},
        {7.7748, UNIT_PERCENT, "7.775", "7.775"},
        {0.0000012, UNIT_PERCENT, "0.0000012", "0.0000012"},
        {0.41755, UNIT_RATE, "0.4", "0.418"},
        {0.0041755, UNIT_RATE, "0.0042", "0.00418"},
        {99.96, UNIT_RATE, "100.0", "99.96"},
        {32, UNIT_MS, "32", "32"},
        {0.001, UNIT_MS, "0.001", "0.001"},
        {0.2504, UNIT_MEAN_MS, "0.25", "0.25"},
        {1, UNIT_SCORE, "1.000", "1.0"},
        {-12.5, UNIT_PERCENT, "-12.5", "-12.5"},
        {1e25, UNIT_RATE, "1e+25", "1e+25"},
        {NAN, UNIT_MS, "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(number_format(cases[i].value, cases[i].unit, NUMBER_BRIEF).text,
                            cases[i].brief);
        assert_string_equal(number_format(cases[i].value, cases[i].unit, NUMBER_PRECISE).text,
                            cases[i].precise);
    }
}

static void no_figure_prints_as_zero_or_far_from_its_value(void **state)
{
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        const double value = pow(10, 50 * random_fraction(&random) - 25);
        const Unit unit = (Unit)(UNIT_RATE + random_below(&random, UNIT_SCORE));
        const NumberText precise = number_format(value, unit, NUMBER_PRECISE);
        assert_true(strtod(number_format(value, unit, NUMBER_BRIEF).text, NULL) > 0);
        assert_true(fabs(strtod(precise.text, NULL) - value) <= 0.0005 + 1e-14 * value);
        assert_int_equal(strlen(precise.text), precise.size);
    }
}

static void counts_durations_and_changes(void **state)
{
    assert_string_equal(number_count(0).text, "0");
    assert_string_equal(number_count(UINT64_MAX).text, "18446744073709551615");
    assert_string_equal(number_seconds(1469135170697000).text, "1469135170.697");
    assert_string_equal(number_duration(250 * US_PER_MS).text, "250ms");
    assert_string_equal(number_duration(71847 * US_PER_MS).text, "71.8s");
    assert_string_equal(number_duration(725 * US_PER_S).text, "12m05s");
    assert_string_equal(number_duration(8 * 86400 * US_PER_S).text, "8d");
    assert_string_equal(number_runtime(2 * US_PER_S, NUMBER_BRIEF).text, "2");
    assert_string_equal(number_runtime(2004 * US_PER_MS, NUMBER_BRIEF).text, "2");
    assert_string_equal(number_runtime(71847 * US_PER_MS, NUMBER_BRIEF).text, "71.8");
    assert_string_equal(number_runtime(25 * US_PER_MS, NUMBER_BRIEF).text, "0.025");
    assert_string_equal(number_change(7.54).text, "+7.5%");
    assert_string_equal(number_change(-0.031).text, "-0.03%");
    assert_string_equal(number_change(INFINITY).text, "from 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_get_the_digits_that_they_need),
        cmocka_unit_test(no_figure_prints_as_zero_or_far_from_its_value),
        cmocka_unit_test(counts_durations_and_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
