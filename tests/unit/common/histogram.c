/* Histograms against sorted lists of the same values. */
#include "common/histogram.h"
#include "common/random.h"
#include "tests/support/unit.h"

enum { MOST_VALUES = 3000, ROUNDS = 200 };

static int compare_values(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static size_t draw_values(Random *random, uint64_t *values_us)
{
    static const uint64_t grains_us[] = {1, 10, 100, 1000, 1000, 1000};
    const uint64_t grain_us = grains_us[random_below(random, COUNT_OF(grains_us))];
    const uint64_t range = UINT64_C(1) << random_below(random, 40);
    const size_t count = random_below(random, MOST_VALUES);
    for (size_t i = 0; i < count; i++)
        values_us[i] = random_below(random, 1 + random_below(random, range)) * grain_us;
    return count;
}

static void rounding_keeps_milliseconds_and_four_digits(void **state)
{
    static const uint64_t cases[][2] = {
        {9999, 9999},     {10004, 10000},    {10005, 10010},     {99995, 100000},
        {123449, 123400}, {999950, 1000000}, {1234500, 1235000}, {987654321000, 987654321000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(histogram_round(cases[i][0]), cases[i][1]);
}

static void packing_keeps_every_rounded_value(void **state)
{
    Random random = {1};
    BinCounter *counter = bin_counter_new();
    uint64_t values_us[MOST_VALUES], total;
    for (int round = 0; round < ROUNDS; round++) {
        const size_t count = draw_values(&random, values_us);
        bin_counter_add_values(counter, values_us, count);
        const Text packed = bin_counter_pack(counter);
        assert_true(histogram_check(packed, &total));
        assert_int_equal(total, count);
        bin_counter_add_packed(counter, packed);
        const Distribution distribution = bin_counter_drain(counter);
        assert_int_equal(distribution.total, count);
        qsort(values_us, count, sizeof *values_us, compare_values);
        for (size_t i = 0; i < count; i += 1 + random_below(&random, 9))
            assert_int_equal(distribution_at_rank(distribution, i + 1),
                             histogram_round(values_us[i]));
    }
    bin_counter_free(counter);
}

static void every_fine_time_is_counted_as_it_rounds(void **state)
{
    BinCounter *counter = bin_counter_new();
    for (uint64_t first_us = 0; first_us < 1001000; first_us += 1000) {
        uint64_t values_us[1000];
        for (size_t i = 0; i < COUNT_OF(values_us); i++)
            values_us[i] = first_us + i;
        bin_counter_add_values(counter, values_us, COUNT_OF(values_us));
        const Distribution distribution = bin_counter_drain(counter);
        const uint64_t *value_us = values_us;
        assert_int_equal(distribution.total, COUNT_OF(values_us));
        for (size_t i = 0; i < distribution.bin_count; i++) {
            for (uint64_t left = distribution.bins[i].count; left; left--)
                assert_int_equal(distribution.bins[i].value_us, histogram_round(*value_us++));
        }
    }
    bin_counter_free(counter);
}

static void a_few_values_pack_as_many_do(void **state)
{
    Random random = {3};
    BinCounter *counter = bin_counter_new(), *direct = bin_counter_new();
    uint64_t values_us[MOST_VALUES];
    for (int round = 0; round < 10 * ROUNDS; round++) {
        const size_t count = draw_values(&random, values_us) % 20;
        bin_counter_add_values(counter, values_us, count);
        assert_true(text_equal(bin_counter_pack_values(direct, values_us, count),
                               bin_counter_pack(counter)));
    }
    bin_counter_free(counter);
    bin_counter_free(direct);
}

static void a_sum_of_parts_packs_like_all_their_values(void **state)
{
    Random random = {2};
    BinCounter *counter = bin_counter_new(), *whole = bin_counter_new();
    HistogramSum sum = {0};
    Arena arena = {0};
    uint64_t values_us[MOST_VALUES];
    for (int round = 0; round < ROUNDS / 10; round++) {
        for (uint64_t parts = random_below(&random, 40); parts; parts--) {
            const size_t count = draw_values(&random, values_us);
            bin_counter_add_values(whole, values_us, count);
            bin_counter_add_values(counter, values_us, count);
            histogram_sum_add(&sum, arena_copy(&arena, bin_counter_pack(counter)), counter);
        }
        assert_true(text_equal(histogram_sum_pack(&sum, counter), bin_counter_pack(whole)));
        histogram_sum_clear(&sum);
    }
    histogram_sum_free(&sum);
    arena_free(&arena);
    bin_counter_free(counter);
    bin_counter_free(whole);
}

static void malformed_histograms_are_refused(void **state)
{
    const Text cases[] = {
        TEXT("\x03"),                                                 /* no bin */
        TEXT("\x04\x11"),                                             /* no such unit */
        TEXT("\x03\x11\x11\x11\x11\x11\x11\x11\x01"),                 /* a step that is cut off */
        TEXT("\x03\x11\x01\x00"),                                     /* a step of 0 */
        TEXT("\x03\x10\x00"),                                         /* a count of 0 */
        TEXT("\x00\x01\x92\x4e"),                                     /* 10,001 us is not rounded */
        TEXT("\x03\x01\xff\xff\xff\xff\xff\x7f"),                     /* too long a time */
        TEXT("\x03\x10\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x11"), /* 2^64 samples */
    };
    uint64_t total;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(histogram_check(cases[i], &total));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_keeps_milliseconds_and_four_digits),
        cmocka_unit_test(packing_keeps_every_rounded_value),
        cmocka_unit_test(every_fine_time_is_counted_as_it_rounds),
        cmocka_unit_test(a_few_values_pack_as_many_do),
        cmocka_unit_test(a_sum_of_parts_packs_like_all_their_values),
        cmocka_unit_test(malformed_histograms_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
