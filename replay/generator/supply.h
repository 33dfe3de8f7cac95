/* What a generator's requests ask for: those of a trace, which a thread reads ahead so that a slow
 * disk or pipe holds up nothing else, or without a trace the same blank one over and over. */
#pragma once

#include "replay/poller.h"
#include "replay/record.h"
#include "replay/trace/trace.h"

typedef struct TraceThread TraceThread;

typedef struct {
    TraceThread *reader; /* null without a trace */
    Buffer block;        /* of request records */
    size_t taken;
    bool may_wait;
    bool is_piped;
    bool is_starved; /* the last peek found the reader behind */
    bool has_ended;
} Supply;

/* Waits for the first request. `trace` may be null; if not, it must last as long as the process,
 * since a reader that is stuck in a pipe is left behind. With `may_wait`, only a signal that
 * ends the run leaves it starved. */
MUST_CHECK bool supply_open(Supply *supply, const TraceSettings *trace, bool may_wait,
                            Error *error);

const RequestRecord *supply_refill(Supply *supply);

/* The next request, or null if the supply is starved or has ended. */
static inline const RequestRecord *supply_peek(Supply *supply)
{
    if (UNLIKELY(supply->taken == supply->block.size))
        return supply_refill(supply);
    return (const RequestRecord *)(supply->block.data + supply->taken);
}

/* After a peek that found one. */
static inline void supply_pop(Supply *supply)
{
    /* The block was written on another core. */
    __builtin_prefetch(supply->block.data + MIN(supply->taken + KIB, supply->block.size));
    supply->taken += ((const Frame *)(supply->block.data + supply->taken))->size;
}

/* Makes the wait end when a starved supply has more. */
void supply_watch(const Supply *supply, Poller *poller);
/* Why it ended, if that was not the end of the trace; else null. */
const Error *supply_failure(const Supply *supply);
/* Stops reading, and says what the trace skipped. */
TraceSkips supply_stop(Supply *supply);
/* After supply_stop. */
void supply_print_notes(const Supply *supply);
void supply_close(Supply *supply);
