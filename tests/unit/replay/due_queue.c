/* The due queue against a plain list. */
#include "replay/due_queue.h"

#include "common/random.h"
#include "tests/support/unit.h"

enum { ITEMS = 3000 };

/* The earliest, and the oldest among equals. Taken items have the time NEVER. */
static int64_t *earliest(int64_t *times_ns, size_t count)
{
    int64_t *best = times_ns;
    for (size_t i = 1; i < count; i++)
        best = times_ns[i] < *best ? &times_ns[i] : best;
    return best;
}

static void check_with_disorder(uint64_t disorder_ns)
{
    static int64_t times_ns[ITEMS];
    Random random = {disorder_ns};
    DueQueue queue = {0};
    for (size_t pushed = 0, popped = 0; popped < ITEMS;) {
        if (pushed < ITEMS && (pushed == popped || random_below(&random, 5) < 3)) {
            times_ns[pushed] = (int64_t)(pushed / 4 + random_below(&random, disorder_ns));
            due_queue_push(&queue, times_ns[pushed], &times_ns[pushed]);
            pushed++;
            continue;
        }
        int64_t *expected = earliest(times_ns, pushed);
        assert_int_equal(due_queue_count(&queue), pushed - popped);
        assert_int_equal(due_queue_first(&queue).due_ns, *expected);
        assert_ptr_equal(due_queue_pop(&queue), expected);
        *expected = NEVER;
        popped++;
    }
    assert_int_equal(due_queue_first(&queue).due_ns, NEVER);
    due_queue_free(&queue);
}

static void items_leave_by_time_and_then_by_arrival(void **state)
{
    for (uint64_t disorder_ns = 1; disorder_ns < 10000; disorder_ns *= 4)
        check_with_disorder(disorder_ns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(items_leave_by_time_and_then_by_arrival)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
