/* The heart of a run: takes requests from the generators, passes them through the dispatchers, and
 * records and acknowledges their results. It is given the time, so a real run and a simulation
 * differ only in the outlets and the clock. */
#pragma once

#include "replay/plan/plan.h"
#include "replay/result/recorder.h"

typedef struct {
    const Plan *plan;
    Tickets tickets;
    Feed *feeds;
    Dispatcher *dispatchers;
    Recorder recorder;
    uint64_t slot_count;
    int64_t lead_ns;          /* how long before their time requests are sent */
    LIST(Ticket *) released;  /* by the end of their users' requests before */
    DueQueue not_yet_due;     /* the times of those sent ahead */
    uint64_t in_flight;       /* due and not ended, of generators that have no users */
    int64_t starved_since_ns; /* NEVER unless a trace is being waited for */
    int64_t quiet_until_ns;   /* the generators have nothing to send, whatever results come */
    bool has_users;
    bool has_more;    /* a generator has a request, or may have when its trace catches up */
    bool has_results; /* since engine_advance began */
    bool is_stopping;
    bool has_failed;
    Error failure;
} Engine;

/* Opens the traces. The engine must stay in place, and needs engine_close even after a failure. */
MUST_CHECK bool engine_open(Engine *engine, const Plan *plan, Error *error);
/* `groups` has the outlets of each of the plan's groups. The run begins at `origin_ns`, which is
 * `origin_us` since the epoch. Takes over the sink, and the handling of Ctrl-C and SIGTERM. */
void engine_start(Engine *engine, const OutletList *groups, Sink *sink, int64_t origin_ns,
                  int64_t origin_us);
/* Sends all that it is time to send; to be called after any result too. Returns when to be called
 * again, or NEVER. It notices Ctrl-C and failures, and sets `is_stopping` for the caller to drain
 * the loaders. */
int64_t engine_advance(Engine *engine, int64_t now_ns);
/* Makes the wait end when a trace that has fallen behind has more. */
void engine_watch(const Engine *engine, Poller *poller);
/* Stops the run, unless it has failed already. */
void engine_fail(Engine *engine, const Error *error);

/* As of the last engine_advance. */
static inline bool engine_is_done(const Engine *engine)
{
    return !engine->has_more && !engine->tickets.outstanding && !engine->has_results;
}

/* Closes the output and prints the account. False if the run failed or was interrupted. */
MUST_CHECK bool engine_finish(Engine *engine, int64_t end_ns, int64_t cpu_ns, Error *error);
void engine_close(Engine *engine);
