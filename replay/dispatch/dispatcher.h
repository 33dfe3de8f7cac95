/* A dispatcher is an outlet that passes what any number of senders give it on to its own outlets,
 * as its policy chooses. It is given the time and reads no clock. */
#pragma once

#include "replay/dispatch/policy.h"
#include "replay/due_queue.h"
#include "replay/overload.h"

typedef struct {
    const DispatchPolicy *policy;
    void *settings; /* the policy's own */
    Overload overload;
} DispatchSettings;

typedef struct {
    Outlet outlet;
    const DispatchPolicy *policy;
    Choices choices;
    Tickets *tickets;
    /* For a shared queue: */
    Overload overload;
    DueQueue queue;
    int64_t lead_ns;       /* how long before its time a request may claim a slot */
    int64_t full_until_ns; /* when a backlog last began to move */
} Dispatcher;

void dispatcher_init(Dispatcher *dispatcher, const DispatchSettings *settings, Tickets *tickets,
                     uint64_t seed, bool is_simulated);
/* The outlet must know its own slots and loaders by now. */
void dispatcher_add_outlet(Dispatcher *dispatcher, Outlet *outlet);
/* Moves the shared queue; to be called after deliveries and results. Returns when to be called
 * again, or NEVER. */
int64_t dispatcher_advance(Dispatcher *dispatcher, int64_t now_ns);
void dispatcher_free(Dispatcher *dispatcher);
