/* All the processes that one process drives. A zeroed Fleet is empty. */
#pragma once

#include "replay/process/link.h"

typedef struct {
    LIST(Link *) links;
    LIST(int) claims; /* on the loaders' targets */
    Poller poller;    /* others may add to it before a wait */
    bool is_draining;
} Fleet;

/* Spawns a link for each launcher, or if there is none for each loader, and lists their outlets,
 * which are of no use before fleet_await_ready. */
MUST_CHECK bool fleet_add_group(Fleet *fleet, const GroupPlan *group, Tickets *tickets,
                                Random *seeds, OutletList *outlets, Error *error);
MUST_CHECK bool fleet_await_ready(Fleet *fleet, Error *error);
/* Sends what is waiting, waits, and finishes the tickets whose results have come. */
void fleet_exchange(Fleet *fleet, int64_t until_ns);
/* The first link's failure, or null. */
const Error *fleet_failure(const Fleet *fleet);
void fleet_drain(Fleet *fleet);
/* Ends the processes at once, and cancels what they had. */
void fleet_abandon(Fleet *fleet);
/* Returns the time for which the busiest process worked. */
int64_t fleet_stop(Fleet *fleet);
void fleet_free(Fleet *fleet);
