/* The near end of one process, as an outlet: starts it, sends it requests, notices its death or
 * silence, and stops it. */
#pragma once

#include "replay/plan/group.h"
#include "replay/process/clock_estimate.h"
#include "replay/process/process.h"

typedef enum {
    LINK_AWAITS_GREETING,
    LINK_AWAITS_READY,
    LINK_COMPARES_CLOCKS,
    LINK_RUNNING,
    LINK_STOPPING,
    LINK_CLOSED,
} LinkState;

typedef struct {
    const GroupPlan *group;
    const char *launcher; /* null for a loader on this host */
    uint32_t index;       /* among the links of this process */
    uint64_t seed;
    Tickets *tickets;
} LinkSetup;

typedef struct {
    Outlet outlet;
    LinkSetup setup;
    const ProcessKind *kind;
    Process process;
    Channel own_data;
    Channel *data; /* that, or the control channel */
    LinkState state;
    Buffer briefing;
    Buffer last_words; /* the last line before the greeting */
    ClockEstimate clock;
    int64_t next_ping_ns;
    int64_t silence_ns;    /* counts only time in which this side was listening */
    uint32_t first_loader; /* the number of its first loader in the results */
    int64_t cpu_ns;        /* of its busiest process, once it has stopped */
    bool is_abandoned;
    bool has_failed;
    Error failure;
} Link;

/* The link must stay in place, and needs link_close even after a failure. */
MUST_CHECK bool link_open(Link *link, const LinkSetup *setup, Error *error);
/* Deals with what has arrived. After a failure, what was outstanding ends as lost. */
void link_receive(Link *link, int64_t now_ns);
/* Sends what is waiting and prepares a wait, which is to end by the time returned. */
int64_t link_watch(Link *link, Poller *poller);
/* Only the first failure is kept, as the rest follow from it. */
void link_note_failure(Link *link, const Error *error, bool names_loader);
void link_drain(Link *link);
/* Ends the process at once, and cancels what it had. */
void link_abandon(Link *link);
/* Asks it to stop; the state is LINK_CLOSED once it has. */
void link_stop(Link *link);
void link_close(Link *link);
