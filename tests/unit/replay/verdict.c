/* What the closing account blames, from made-up results. */
#include "replay/result/verdict.h"

#include "tests/support/unit.h"

static Account account;

static void add(int count, int64_t wait_ms, int64_t service_ms, int request_flags, int result_flags)
{
    const RequestRecord request = {.due_ns = NS_PER_S, .flags = (uint8_t)request_flags};
    const int64_t start_ns = request.due_ns + wait_ms * NS_PER_MS;
    const ResultRecord result = {.start_ns = start_ns,
                                 .end_ns = start_ns + service_ms * NS_PER_MS,
                                 .flags = (uint8_t)result_flags};
    for (int i = 0; i < count; i++)
        account_add(&account, &request, &result);
}

static void assert_verdict(int64_t cpu_ms, const char *words)
{
    const RunFacts facts = {
        .slot_count = 10, .has_target = true, .length_ns = NS_PER_S, .cpu_ns = cpu_ms * NS_PER_MS};
    Buffer verdict = {0};
    verdict_append(&verdict, &account, &facts);
    if (!strstr(buffer_string(&verdict), words))
        fail_msg("\"%s\" lacks \"%s\"", buffer_string(&verdict), words);
    buffer_free(&verdict);
    account_free(&account);
    account_init(&account);
}

static void each_cause_of_lateness_is_named(void **state)
{
    const int crowding = RESULT_WAITED_FOR_SLOT | RESULT_KEPT_OTHERS_WAITING;
    add(1000, 0, 10, 0, 0);
    add(3, 20, 10, 0, 0);
    assert_verdict(0, "kept to the schedule, though 3 of 1003");
    add(100, 0, 10, 0, 0);
    add(50, 20, 10, 0, 0);
    assert_verdict(0, "the limit was ts-replay's own CPU");
    add(100, 0, 10, 0, 0);
    add(50, 20, 11, 0, crowding);
    assert_verdict(0, "the limit was the slots (10)");
    add(100, 0, 10, 0, 0);
    add(50, 20, 90, 0, crowding);
    assert_verdict(0, "the limit was the target: its mean time rose from 10.0ms to 90.0ms");
    add(100, 0, 10, 0, 0);
    add(50, 20, 90, 0, crowding);
    assert_verdict(950, "the limit was ts-replay's own CPU");
    add(50, 20, 10, REQUEST_WAITED_FOR_SESSION, 0);
    assert_verdict(0, "(--sessions)");
    account_add_stall(&account, LIMIT_OUTPUT, 0, 2 * NS_PER_S);
    add(50, 20, 10, 0, crowding);
    assert_verdict(0, "the limit was the output");
}

static void a_run_with_no_schedule_is_judged_by_what_was_busy(void **state)
{
    add(1000, 0, 10, REQUEST_IS_IMMEDIATE, 0);
    assert_verdict(10, "1000 requests a second; the limit was the slots");
    add(1000, 0, 10, REQUEST_IS_IMMEDIATE, 0);
    assert_verdict(950, "own CPU");
    account_add_stall(&account, LIMIT_TRACE, 0, 900 * NS_PER_MS);
    add(1000, 0, 0, REQUEST_IS_IMMEDIATE, 0);
    assert_verdict(10, "the limit was the trace");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_of_lateness_is_named),
        cmocka_unit_test(a_run_with_no_schedule_is_judged_by_what_was_busy),
    };
    account_init(&account);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    account_free(&account);
    return failures;
}
