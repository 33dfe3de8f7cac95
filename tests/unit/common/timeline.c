/* The thread timeline and the peak period, against a walk through every window. */
#include "common/summary/timeline.h"
#include "common/random.h"
#include "common/summary/workers.h"
#include "tests/support/unit.h"

enum { WINDOWS = 30, MOST_THREADS = 8, INTERVAL_US = 1000, ROUNDS = 2000 };

static Worker draw_worker(Random *random, ThreadStep *expected)
{
    ThreadCountList counts = {0};
    const uint64_t first = random_below(random, WINDOWS);
    const uint64_t last = first + random_below(random, WINDOWS - first);
    ThreadCount count = {0};
    for (uint64_t window = first; window <= last; window++) {
        const bool is_active = window == first || window == last || random_below(random, 3);
        count.starting = count.highest;
        if (is_active && random_below(random, 2)) {
            count.highest = (uint32_t)random_below(random, MOST_THREADS + 1);
            count.starting = (uint32_t)random_below(random, count.highest + 1);
        }
        count.earliest_start_us = (int64_t)window * INTERVAL_US;
        if (is_active)
            LIST_PUSH(&counts, count);
        expected[window].starting += count.starting;
        expected[window].highest += count.highest;
        expected[window].has_samples |= is_active;
    }
    Worker worker = {0};
    worker_set_threads(&worker, INTERVAL_US, &counts);
    free(counts.items);
    return worker;
}

static ThreadTimeline draw_timeline(Random *random, ThreadStep *expected)
{
    SummaryHeader header = {.interval_us = INTERVAL_US};
    for (uint64_t left = 1 + random_below(random, 4); left; left--)
        LIST_PUSH(&header.workers, draw_worker(random, expected));
    const ThreadTimeline timeline = timeline_build(&header);
    workers_free(&header.workers);
    return timeline;
}

static void each_window_has_the_sum_of_its_workers(void **state)
{
    Random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        ThreadStep expected[WINDOWS + 1] = {0};
        const ThreadTimeline timeline = draw_timeline(&random, expected);
        const int64_t from = (int64_t)random_below(&random, WINDOWS);
        uint64_t highest = 0;
        for (int64_t window = from; window <= WINDOWS; window++) {
            const ThreadStep step = timeline_at(&timeline, window * INTERVAL_US);
            assert_int_equal(step.starting, expected[window].starting);
            assert_int_equal(step.highest, expected[window].highest);
            assert_int_equal(step.has_samples, expected[window].has_samples);
            assert_int_equal(
                timeline_highest(&timeline, (TimeRange){from * INTERVAL_US, window * INTERVAL_US}),
                highest);
            highest = MAX(highest, step.highest);
        }
        free(timeline.items);
    }
}

static bool walk_to_peak(const ThreadStep *windows, int64_t from, uint32_t threads, bool by_highest,
                         Peak *peak)
{
    *peak = (Peak){.range = {-1, -1}};
    for (int64_t i = from; i <= WINDOWS; i++) {
        const uint64_t count = by_highest ? windows[i].highest : windows[i].starting;
        const bool reaches = windows[i].has_samples && count >= threads;
        if (peak->range.from_us < 0 && reaches)
            peak->range.from_us = i * INTERVAL_US;
        else if (peak->range.from_us >= 0 && peak->range.to_us < 0 &&
                 (double)count <= 0.75 * threads)
            peak->range.to_us = i * INTERVAL_US;
        else if (peak->range.to_us >= 0)
            peak->is_reached_again |= reaches;
    }
    return peak->range.from_us >= 0;
}

static void the_peak_is_that_of_a_walk_through_all_windows(void **state)
{
    Random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        ThreadStep windows[WINDOWS + 1] = {0};
        const ThreadTimeline timeline = draw_timeline(&random, windows);
        const uint32_t threads = (uint32_t)(1 + random_below(&random, 2 * MOST_THREADS));
        const int64_t from = (int64_t)random_below(&random, WINDOWS / 2);
        Peak peak, expected;
        Error error;
        const bool exists = walk_to_peak(windows, from, threads, false, &expected) ||
                            walk_to_peak(windows, from, threads, true, &expected);
        assert_int_equal(timeline_find_peak(&timeline, threads,
                                            (TimeRange){from * INTERVAL_US, INT64_MAX}, &peak,
                                            &error),
                         exists);
        if (exists) {
            assert_int_equal(peak.range.from_us, expected.range.from_us);
            assert_int_equal(peak.range.to_us, expected.range.to_us);
            assert_int_equal(peak.is_reached_again, expected.is_reached_again);
        }
        free(timeline.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_window_has_the_sum_of_its_workers),
        cmocka_unit_test(the_peak_is_that_of_a_walk_through_all_windows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
