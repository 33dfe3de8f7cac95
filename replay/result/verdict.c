#include "replay/result/verdict.h"

#include <inttypes.h>

/* A target whose service times have grown this many times is to blame for full slots. */
#define SLOWDOWN 2.0
/* Shares of the run's length. */
#define BUSY_SHARE 0.7
#define STALLED_SHARE 0.5

static double mean_ns(MeanTime time)
{
    return time.count ? time.sum_ns / (double)time.count : 0;
}

static void blame_slots(Buffer *out, const Account *account, const RunFacts *facts)
{
    const double calm_ns = mean_ns(account->calm), crowded_ns = mean_ns(account->crowded);
    if (facts->has_target && account->scheduled && account->calm.count &&
        crowded_ns > SLOWDOWN * calm_ns)
        buffer_printf(out, "the target: its mean time rose from %s to %s, which filled the slots",
                      time_text(calm_ns).text, time_text(crowded_ns).text);
    else
        buffer_printf(out, "the slots (%" PRIu64 "), each held for %s a request; raise -c or -n%s",
                      facts->slot_count,
                      time_text(account->crowded.count ? crowded_ns : calm_ns).text,
                      facts->has_target ? ", unless the target is already at its capacity" : "");
}

static void blame(Buffer *out, Limit limit, const Account *account, const RunFacts *facts)
{
    static const char *const causes[] = {
        [LIMIT_SESSIONS] = "the target: requests waited for the same user's last one (--sessions)",
        [LIMIT_OUTPUT] = "the output: the results were not read or stored fast enough",
        [LIMIT_TRACE] = "the trace, which could not be read fast enough",
        [LIMIT_CPU] = "ts-replay's own CPU; raise -n, free some cores, or use --remote",
    };
    buffer_append(out, TEXT("; the limit was "));
    if (limit == LIMIT_SLOTS)
        blame_slots(out, account, facts);
    else
        buffer_append(out, text_of(causes[limit]));
}

static bool is_out_of_cpu(const RunFacts *facts)
{
    return (double)facts->cpu_ns > BUSY_SHARE * (double)facts->length_ns;
}

static Limit commonest_cause(const Account *account, const RunFacts *facts)
{
    Limit commonest = LIMIT_SLOTS;
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (account->late[limit] > account->late[commonest])
            commonest = limit;
    }
    /* A loader that is short of CPU is slow to empty its slots, however quick the target. */
    return commonest == LIMIT_SLOTS && is_out_of_cpu(facts) ? LIMIT_CPU : commonest;
}

/* With no schedule to fall behind, it is what took up the time. */
static Limit flat_out_cause(const Account *account, const RunFacts *facts)
{
    const double length_ns = (double)facts->length_ns;
    const double held_ns = account->calm.sum_ns + account->crowded.sum_ns;
    if (facts->is_simulated)
        return LIMIT_SLOTS;
    if (is_out_of_cpu(facts))
        return LIMIT_CPU;
    for (Limit limit = LIMIT_OUTPUT; limit <= LIMIT_TRACE; limit++) {
        if ((double)account->stalled_ns[limit] > STALLED_SHARE * length_ns)
            return limit;
    }
    if (held_ns > STALLED_SHARE * length_ns * (double)facts->slot_count)
        return LIMIT_SLOTS;
    /* Slots that stood empty were waiting for ts-replay, if requests ever waited for them. */
    return held_ns < length_ns || account->crowded.count ? LIMIT_CPU : LIMIT_COUNT;
}

static void judge_schedule(Buffer *out, const Account *account, const RunFacts *facts)
{
    const uint64_t late = account_late_count(account);
    const bool has_unrun =
        account->outcomes[OUTCOME_DROPPED] || account->outcomes[OUTCOME_CANCELLED];
    /* Any machine has its hiccups. */
    const bool is_noise =
        late == account->late[LIMIT_CPU] && !has_unrun && late < account->scheduled / 100;
    if (!late || is_noise)
        buffer_printf(out, "kept to the schedule%s", late ? ", though " : "");
    if (!late)
        return;
    buffer_printf(out, "%" PRIu64 " of %" PRIu64 " requests started over %dms late%s", late,
                  account->scheduled, (int)(LATE_NS / NS_PER_MS),
                  has_unrun ? " or not at all" : "");
    if (!is_noise)
        blame(out, commonest_cause(account, facts), account, facts);
}

void verdict_append(Buffer *out, const Account *account, const RunFacts *facts)
{
    const uint64_t run_count = account->calm.count + account->crowded.count;
    if (!run_count && !account_late_count(account))
        return;
    if (facts->is_simulated && account->calm.sum_ns + account->crowded.sum_ns == 0) {
        buffer_append(out, TEXT("no request has a service time to simulate; give --service"));
    } else if (account->scheduled) {
        judge_schedule(out, account, facts);
    } else {
        buffer_printf(out, "%.0f requests a second",
                      (double)run_count * NS_PER_S / (double)MAX(facts->length_ns, 1));
        const Limit limit = flat_out_cause(account, facts);
        if (limit != LIMIT_COUNT)
            blame(out, limit, account, facts);
    }
}
