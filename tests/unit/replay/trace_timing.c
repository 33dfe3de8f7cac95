/* Sorting, spreading, pacing, looping and sharding. */
#include "common/random.h"
#include "tests/support/trace_assertions.h"

#define FOUR "time_ms,label\n100,a\n200,b\n9000,c\n9100,d\n"
#define LINE(second, path) "- - - [10/Oct/2023:13:55:" second " +0000] \"GET " path "\" - 0\n"

typedef LIST(Request) Requests;

/* Keeps only the numbers. */
static void collect(const Request *request, void *list)
{
    LIST_PUSH((Requests *)list, (Request){.time_ns = request->time_ns, .offset = request->offset});
}

static Requests read_all(const Buffer *text, const char **flags, Tally *tally)
{
    Requests requests = {0};
    Error error;
    assert_true(visit_trace(buffer_text(text), flags, collect, &requests, tally, &error));
    return requests;
}

static void from_and_max_gap(void **state)
{
    assert_replays(FOUR, FLAGS("--max-gap", "1s"), "100 [a]\n200 [b]\n1200 [c]\n1300 [d]\n");
    const Tally tally = assert_replays(FOUR, FLAGS("--from", "8.5s"), "500 [c]\n600 [d]\n");
    assert_int_equal(tally.counts[SKIP_BEFORE_START], 2);
    assert_refused(FOUR, FLAGS("--from", "2023-10-10"), "the trace has no dates");
    assert_replays(LINE("00", "/a") LINE("05", "/b"),
                   FLAGS("--from", "2023-10-10 15:55:03", "--tz", "+2"), "2000 [GET /b] GET /b\n");
}

static void loops_keep_the_mean_rate_across_the_seam(void **state)
{
    const char *trace = "time_ms,label\n50,a\n60,b\n90,c\n";
    assert_replays(trace, FLAGS("--loop", "2"),
                   "50 [a]\n60 [b]\n90 [c]\n110 [a]\n120 [b]\n150 [c]\n");
    assert_replays(trace, FLAGS("--loop", "3", "--loop-gap", "1s", "--include", "a"),
                   "50 [a]\n1050 [a]\n2050 [a]\n");
}

static void seconds_are_spread_in_order(void **state)
{
    const char *log = LINE("00", "/a") LINE("02", "/d") LINE("00", "/b") LINE("02", "/e")
        LINE("02", "/f") LINE("02", "/g");
    assert_replays(log, NO_FLAGS,
                   "0 [GET /a] GET /a\n500 [GET /b] GET /b\n2000 [GET /d] GET /d\n"
                   "2250 [GET /e] GET /e\n2500 [GET /f] GET /f\n2750 [GET /g] GET /g\n");
    assert_replays(
        log, FLAGS("--spread", "burst", "--exclude", "[ef]"),
        "0 [GET /a] GET /a\n0 [GET /b] GET /b\n2000 [GET /d] GET /d\n2000 [GET /g] GET /g\n");
}

static void random_spreading_keeps_each_second_whole(void **state)
{
    enum { PER_SECOND = 2000 };
    Buffer text = {0};
    for (int i = 0; i < 3 * PER_SECOND; i++)
        buffer_printf(&text, LINE("%02d", "/"), i / PER_SECOND);
    Tally tally;
    Requests requests = read_all(&text, FLAGS("--spread", "random"), &tally);
    assert_int_equal(requests.count, 3 * PER_SECOND);
    size_t early = 0, close = 0;
    for (size_t i = 1; i < requests.count; i++) {
        const int64_t time_ns = requests.items[i].time_ns;
        assert_int_equal(time_ns / NS_PER_S, i / PER_SECOND);
        early += time_ns % NS_PER_S < NS_PER_S / 4;
        close += time_ns - requests.items[i - 1].time_ns < NS_PER_S / PER_SECOND;
    }
    /* Uniform draws: a quarter come early, and 1 - 1/e of the gaps are below the mean. */
    assert_in_range(early, 1350, 1650);
    assert_in_range(close, 3600, 4000);
    free(requests.items);
    buffer_free(&text);
}

/* Row i has the offset i, and a time up to `disorder` below i / 2. */
static Buffer shuffled_trace(size_t count, uint64_t disorder)
{
    Random random = {7};
    Buffer text = {0};
    buffer_printf(&text, "time_ms,offset,user\n");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&text, "%" PRIu64 ",%zu,", disorder + i / 2 - random_below(&random, disorder),
                      i);
        buffer_printf(&text, i % 2 ? "u%zu\n" : "\n", i % 20);
    }
    return text;
}

static void sorting_is_stable_and_stragglers_are_counted(void **state)
{
    enum { COUNT = 20000 };
    Buffer text = shuffled_trace(COUNT, 100);
    Tally tally;
    Requests sorted = read_all(&text, FLAGS("--reorder", "64K"), &tally);
    assert_int_equal(sorted.count, COUNT);
    assert_int_equal(tally.counts[NOTE_STRAGGLER], 0);
    for (const Request *request = sorted.items + 1; request < sorted.items + COUNT; request++)
        assert_true(request->time_ns > request[-1].time_ns || request->offset > request[-1].offset);

    Requests rushed = read_all(&text, FLAGS("--reorder", "1"), &tally);
    assert_int_equal(rushed.count, COUNT);
    assert_in_range(tally.counts[NOTE_STRAGGLER], COUNT / 2, COUNT);
    free(sorted.items);
    free(rushed.items);
    buffer_free(&text);
}

static void exact_stamps_keep_their_place_in_a_spread_second(void **state)
{
    assert_replays("timeStamp,elapsed,label,method\n1700000000,0,a,GET\n1700000000.7,0,d,GET\n"
                   "1700000000.2,0,b,GET\n1700000000,0,c,GET\n",
                   NO_FLAGS, "0 [a] GET\n200 [b] GET\n500 [c] GET\n700 [d] GET\n");
}

static void shards_add_up_to_the_whole_at_the_same_times(void **state)
{
    enum { COUNT = 600 };
    Buffer text = shuffled_trace(COUNT, 5);
    Tally tally;
    Requests whole = read_all(&text, FLAGS("--loop", "2", "--max-gap", "500us"), &tally);
    int64_t time_sums_ns[COUNT] = {0};
    int shard_of_user[20] = {0};
    for (size_t i = 0; i < whole.count; i++)
        time_sums_ns[whole.items[i].offset] += whole.items[i].time_ns;
    for (int shard = 1; shard <= 3; shard++) {
        const char name[] = {(char)('0' + shard), '/', '3', '\0'};
        Requests part =
            read_all(&text, FLAGS("--loop", "2", "--max-gap", "500us", "--shard", name), &tally);
        assert_int_equal(part.count / 2 + tally.counts[SKIP_OTHER_SHARD], COUNT);
        for (const Request *request = part.items; request < part.items + part.count; request++) {
            int *owner = &shard_of_user[request->offset % 20];
            assert_true(request->offset % 2 == 0 || *owner == 0 || *owner == shard);
            *owner = shard;
            time_sums_ns[request->offset] -= request->time_ns;
        }
        free(part.items);
    }
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(time_sums_ns[i], 0);
    free(whole.items);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_and_max_gap),
        cmocka_unit_test(loops_keep_the_mean_rate_across_the_seam),
        cmocka_unit_test(seconds_are_spread_in_order),
        cmocka_unit_test(random_spreading_keeps_each_second_whole),
        cmocka_unit_test(sorting_is_stable_and_stragglers_are_counted),
        cmocka_unit_test(exact_stamps_keep_their_place_in_a_spread_second),
        cmocka_unit_test(shards_add_up_to_the_whole_at_the_same_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
