#include "replay/result/account.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/result/verdict.h"

enum { SHOWN_FAILURE_LIMIT = 200 };

void account_init(Account *account)
{
    *account = (Account){.delays = bin_counter_new()};
}

/* Four digits, or a backlog of hours would need a bin for every millisecond of it. */
static uint64_t coarsened(uint64_t delay_us)
{
    uint64_t unit_us = 1;
    while (delay_us >= 10000 * unit_us)
        unit_us *= 10;
    return unit_us == 1 ? delay_us : delay_us / unit_us * unit_us;
}

static void count_delays(Account *account)
{
    bin_counter_add_values(account->delays, account->delays_us, account->delay_count);
    account->delay_count = 0;
}

/* A stall comes first, since the burst that follows it may well fill the slots too. */
static Limit cause_of_delay(const Account *account, const RequestRecord *request,
                            const ResultRecord *result)
{
    if (request->due_ns < account->stalled_until_ns[LIMIT_OUTPUT])
        return LIMIT_OUTPUT;
    if (request->due_ns < account->stalled_until_ns[LIMIT_TRACE])
        return LIMIT_TRACE;
    /* Full slots hold up a user's last request, and so the next. */
    if (result->flags & RESULT_WAITED_FOR_SLOT)
        return LIMIT_SLOTS;
    return request->flags & REQUEST_WAITED_FOR_SESSION ? LIMIT_SESSIONS : LIMIT_CPU;
}

static void describe_failure(Buffer *out, const ResultRecord *result)
{
    const Text code = result_record_text(result, RESULT_CODE);
    const Text failure = result_record_text(result, RESULT_FAILURE);
    const Text cause = failure.size ? failure : result_record_text(result, RESULT_MESSAGE);
    if (code.size || !result->status)
        buffer_append(out, code.size ? text_head(code, SHOWN_FAILURE_LIMIT) : TEXT("failed"));
    else
        buffer_printf(out, "%u", result->status);
    if (cause.size)
        buffer_printf(out, ": %.*s", TEXT_ARGS(text_head(cause, SHOWN_FAILURE_LIMIT)));
}

static void add_run(Account *account, const RequestRecord *request, const ResultRecord *result)
{
    MeanTime *service =
        result->flags & RESULT_KEPT_OTHERS_WAITING ? &account->crowded : &account->calm;
    service->sum_ns += (double)(result->end_ns - result->start_ns);
    service->count++;
    account->other_statuses += result->outcome == OUTCOME_DONE && request->status &&
                               result->status && request->status != result->status;
    if (request->flags & REQUEST_IS_IMMEDIATE)
        return;
    const uint64_t delay_us = (uint64_t)(result->start_ns - request->due_ns) / NS_PER_US;
    account->longest_delay_us = MAX(account->longest_delay_us, delay_us);
    account->delays_us[account->delay_count++] = coarsened(MIN(delay_us, HISTOGRAM_LARGEST_US));
    if (account->delay_count == DELAY_BATCH)
        count_delays(account);
}

void account_add(Account *account, const RequestRecord *request, const ResultRecord *result)
{
    const bool has_run = result->outcome <= OUTCOME_FAILED;
    if (account->outcomes[result->outcome]++ == 0 && result->outcome == OUTCOME_FAILED)
        describe_failure(&account->first_failure, result);
    if (has_run)
        add_run(account, request, result);
    if (request->flags & REQUEST_IS_IMMEDIATE)
        return;
    account->scheduled++;
    if (result->outcome == OUTCOME_DROPPED ||
        (result->outcome != OUTCOME_LOST && result->start_ns - request->due_ns > LATE_NS))
        account->late[cause_of_delay(account, request, result)]++;
}

void account_add_stall(Account *account, Limit limit, int64_t from_ns, int64_t until_ns)
{
    account->stalled_ns[limit] += until_ns - from_ns;
    if (until_ns - from_ns > LATE_NS)
        account->stalled_until_ns[limit] = until_ns;
}

uint64_t account_late_count(const Account *account)
{
    uint64_t count = 0;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        count += account->late[i];
    return count;
}

TimeText time_text(double time_ns)
{
    const bool in_us = time_ns < 999.5e3, in_ms = time_ns < 999.5e6;
    const double number = time_ns / (in_us ? 1e3 : in_ms ? 1e6 : 1e9);
    const int decimals = in_us || number >= 99.95 ? 0 : number >= 9.995 ? 1 : 2;
    TimeText time;
    snprintf(time.text, sizeof time.text, "%.*f%s", decimals, number,
             in_us   ? "us"
             : in_ms ? "ms"
                     : "s");
    return time;
}

static TimeText delay_at(const Account *account, Distribution delays, uint64_t percent)
{
    const uint64_t rank = (uint64_t)(((unsigned __int128)delays.total * percent + 99) / 100);
    const uint64_t delay_us = distribution_at_rank(delays, rank);
    return time_text((double)MIN(delay_us, account->longest_delay_us) * NS_PER_US);
}

void account_print(Account *account, const RunFacts *facts)
{
    const uint64_t *outcomes = account->outcomes;
    notice("read %" PRIu64 " = done %" PRIu64 " + failed %" PRIu64 " + dropped %" PRIu64
           " + cancelled %" PRIu64 " + filtered %" PRIu64 " + malformed %" PRIu64,
           account->taken + facts->skips.filtered + facts->skips.malformed, outcomes[OUTCOME_DONE],
           outcomes[OUTCOME_FAILED] + outcomes[OUTCOME_LOST], outcomes[OUTCOME_DROPPED],
           outcomes[OUTCOME_CANCELLED], facts->skips.filtered, facts->skips.malformed);
    if (account->first_failure.size)
        notice("the first failure was %s", buffer_string(&account->first_failure));
    if (account->other_statuses)
        notice("%" PRIu64 " of those done got another status than was recorded",
               account->other_statuses);
    count_delays(account);
    const Distribution delays = bin_counter_drain(account->delays);
    if (delays.total)
        notice("start delay: median %s, p99 %s, max %s", delay_at(account, delays, 50).text,
               delay_at(account, delays, 99).text,
               time_text((double)account->longest_delay_us * NS_PER_US).text);
    Buffer verdict = {0};
    verdict_append(&verdict, account, facts);
    if (verdict.size)
        notice("%s", buffer_string(&verdict));
    buffer_free(&verdict);
}

void account_free(Account *account)
{
    bin_counter_free(account->delays);
    buffer_free(&account->first_failure);
}
