/* What became of every request, how punctual the run was, and what held it back. */
#pragma once

#include "common/histogram.h"
#include "replay/record.h"
#include "replay/trace/trace.h"

typedef enum {
    LIMIT_SLOTS, /* or the target, if it slowed down */
    LIMIT_SESSIONS,
    LIMIT_OUTPUT,
    LIMIT_TRACE,
    LIMIT_CPU,
    LIMIT_COUNT,
} Limit;

typedef struct {
    double sum_ns;
    uint64_t count;
} MeanTime;

/* A request that starts later than this has missed its time. */
#define LATE_NS (5 * NS_PER_MS)
enum { DELAY_BATCH = 1024 };

typedef struct {
    uint64_t taken; /* from the generators */
    uint64_t outcomes[OUTCOME_COUNT];
    uint64_t other_statuses; /* successes whose status is not the recorded one */
    Buffer first_failure;    /* its code and cause */
    uint64_t scheduled;      /* results of requests that had a time to keep */
    uint64_t late[LIMIT_COUNT];
    MeanTime calm, crowded; /* service times, by whether they kept others from a slot */
    /* Until when, and for how long in all, the run was held up by the output or the trace. */
    int64_t stalled_until_ns[LIMIT_COUNT], stalled_ns[LIMIT_COUNT];
    uint64_t longest_delay_us;
    uint64_t delays_us[DELAY_BATCH];
    size_t delay_count;
    BinCounter *delays;
} Account;

/* What the closing account needs to know of the run. */
typedef struct {
    TraceSkips skips;
    uint64_t slot_count;
    bool has_target;
    bool is_simulated;
    int64_t length_ns;
    int64_t cpu_ns; /* of the busiest of ts-replay's loops */
} RunFacts;

void account_init(Account *account);
void account_add(Account *account, const RequestRecord *request, const ResultRecord *result);
void account_add_stall(Account *account, Limit limit, int64_t from_ns, int64_t until_ns);
void account_print(Account *account, const RunFacts *facts);
void account_free(Account *account);

uint64_t account_late_count(const Account *account);

typedef struct {
    char text[32];
} TimeText;

/* For people: three digits and a unit. */
TimeText time_text(double time_ns);
