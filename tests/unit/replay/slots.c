/* A loader's slots on a virtual clock, and the threads of a loader that blocks. */
#include "replay/loader/slots.h"

#include <pthread.h>

#include "replay/poller.h"
#include "tests/support/unit.h"

enum { TOGETHER = 8, ROUNDS = 50 };

static Buffer results;

static Slots *open_slots(const LoaderKind *kind, uint32_t slot_count, Overload overload)
{
    Slots *slots;
    Error error;
    const SlotsSetup setup = {kind, {.slot_count = slot_count}, overload, !kind->run, &results};
    assert_true(slots_open(&slots, &setup, &error));
    return slots;
}

static void offer(Slots *slots, uint32_t id, int64_t due_us, int64_t service_us)
{
    slots_accept(slots, &(RequestRecord){.frame = {sizeof(RequestRecord), FRAME_REQUEST},
                                         .id = id,
                                         .due_ns = due_us * NS_PER_US,
                                         .service_ns = service_us * NS_PER_US});
}

/* Runs to the end. Each result reads "id:start-end", or "id:dropped@time" and the like. */
static void assert_run(Slots *slots, const char *expected)
{
    for (int64_t now_ns = 0; now_ns != NEVER;)
        now_ns = slots_advance(slots, now_ns);
    Buffer log = {0};
    for (size_t at = 0; at < results.size; at += sizeof(ResultRecord)) {
        const ResultRecord *result = (const ResultRecord *)(results.data + at);
        buffer_printf(&log, "%s%u:", at ? " " : "", result->id);
        if (result->outcome == OUTCOME_DONE)
            buffer_printf(&log, "%d-", (int)(result->start_ns / NS_PER_US));
        else
            buffer_printf(&log, result->outcome == OUTCOME_DROPPED ? "dropped@" : "cancelled@");
        buffer_printf(&log, "%d", (int)(result->end_ns / NS_PER_US));
    }
    assert_string_equal(buffer_string(&log), expected);
    buffer_free(&log);
    buffer_free(&results);
    slots_close(slots);
}

/* One slot, and three requests that overlap. */
static Slots *crowded(Overload overload)
{
    Slots *slots = open_slots(&sleep_loader, 1, overload);
    offer(slots, 1, 0, 100);
    offer(slots, 2, 10, 100);
    offer(slots, 3, 100, 100);
    return slots;
}

static void requests_start_in_order_of_time_and_never_early(void **state)
{
    Slots *slots = open_slots(&sleep_loader, 2, (Overload){0});
    offer(slots, 1, 50, 10);
    offer(slots, 2, 20, 100);
    offer(slots, 3, 30, 40);
    assert_int_equal(slots_advance(slots, 20 * NS_PER_US - 1), 20 * NS_PER_US);
    assert_int_equal(slots_queued(slots), 3);
    assert_run(slots, "3:30-70 1:70-80 2:20-120");
}

static void wait_runs_all(void **state)
{
    assert_run(crowded((Overload){0}), "1:0-100 2:100-200 3:200-300");
}

static void drop_gives_up_what_finds_no_slot(void **state)
{
    assert_run(crowded((Overload){.action = OVERLOAD_DROP}), "2:dropped@10 1:0-100 3:100-200");
}

static void a_deadline_lets_a_request_wait_that_long(void **state)
{
    assert_run(crowded((Overload){.deadline_us = 90}), "1:0-100 3:dropped@190 2:100-200");
    assert_run(crowded((Overload){.deadline_us = 89}), "2:dropped@99 1:0-100 3:100-200");
}

static void draining_cancels_only_what_would_wait(void **state)
{
    Slots *slots = crowded((Overload){0});
    slots_drain(slots);
    assert_run(slots, "2:cancelled@10 1:0-100 3:100-200");
}

static pthread_barrier_t barrier;

static void meet_the_others(void *state, Job *job)
{
    pthread_barrier_wait(&barrier);
    job->result.sent_bytes = 1;
}

static void a_loader_that_blocks_gets_a_thread_for_every_slot(void **state)
{
    static const LoaderKind blocking = {.run = meet_the_others};
    pthread_barrier_init(&barrier, NULL, TOGETHER);
    Slots *slots = open_slots(&blocking, TOGETHER, (Overload){0});
    for (uint32_t id = 0; id < TOGETHER * ROUNDS; id++)
        offer(slots, id, 0, 0);
    Poller poller = {0};
    for (;;) {
        const int64_t wake_ns = slots_advance(slots, clock_now_ns());
        if (slots_fresh_results(slots)->count == (size_t)TOGETHER * ROUNDS)
            break;
        poller_add(&poller, slots_descriptor(slots), POLLIN, NULL);
        poller_wait(&poller, wake_ns);
    }
    for (size_t at = 0; at < results.size; at += sizeof(ResultRecord))
        assert_int_equal(((const ResultRecord *)(results.data + at))->sent_bytes, 1);
    poller_free(&poller);
    slots_close(slots);
    buffer_free(&results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_start_in_order_of_time_and_never_early),
        cmocka_unit_test(wait_runs_all),
        cmocka_unit_test(drop_gives_up_what_finds_no_slot),
        cmocka_unit_test(a_deadline_lets_a_request_wait_that_long),
        cmocka_unit_test(draining_cancels_only_what_would_wait),
        cmocka_unit_test(a_loader_that_blocks_gets_a_thread_for_every_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
