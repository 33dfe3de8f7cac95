/* A generator at work: joins its times to a supply of requests, ends it when the settings say so,
 * and bounds what it has outstanding. */
#pragma once

#include "replay/generator/distribution.h"
#include "replay/generator/generator.h"
#include "replay/generator/sessions.h"
#include "replay/generator/supply.h"

typedef struct {
    uint32_t named_kind;
    const GeneratorKind *kind;
    void *settings; /* the generator's own */
    bool has_trace;
    TraceSettings trace;
    RandomTime service;
    int64_t duration_us;    /* 0 for no limit */
    uint64_t request_limit; /* likewise */
    bool keeps_sessions;
} FeedSettings;

typedef struct {
    const FeedSettings *settings;
    Supply supply;
    void *generator;
    Outlet *outlet;
    Random service_random;
    Sessions sessions;
    int64_t origin_ns;
    int64_t duration_ns;
    uint64_t requests_left;
    uint64_t left_when_starved; /* `requests_left`, when the supply was last found starved */
    int64_t starved_since_ns;
    size_t outstanding, outstanding_bytes;
} Feed;

/* Opens the trace, if there is one. `settings` must last as long as the process. */
MUST_CHECK bool feed_open(Feed *feed, const FeedSettings *settings, bool is_simulated,
                          Error *error);
void feed_start(Feed *feed, Outlet *outlet, int64_t origin_ns, uint64_t seed);
/* NEVER if it has ended, or must first have a result or more of its trace. */
int64_t feed_next_due_ns(Feed *feed, int64_t now_ns);
/* For a feed whose supply is starved: ends it if that is a pipe which has stalled past --duration.
 * Returns when to be asked again, or NEVER. */
int64_t feed_await_trace(Feed *feed, int64_t now_ns);
/* The request that feed_next_due_ns has just announced. */
Ticket *feed_take(Feed *feed, Tickets *tickets, int64_t due_ns);
/* Whether a request just taken is to be sent. If not, feed_acknowledge returns it later. */
bool feed_lets_go(Feed *feed, Ticket *ticket);
/* Returns the request that was waiting for this one, or null. */
Ticket *feed_acknowledge(Feed *feed, const RequestRecord *request, int64_t end_ns);
/* Safe on a zeroed Feed. */
void feed_close(Feed *feed);
