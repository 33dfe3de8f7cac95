/* The loaders of a simulation: queues and slots on a virtual clock, with each slot held for the
 * request's service time. */
#pragma once

#include "replay/due_queue.h"
#include "replay/overload.h"
#include "replay/ticket.h"

typedef struct ModelLoader ModelLoader;

/* Zeroed, but for the tickets. It must stay in place. */
typedef struct {
    Tickets *tickets;
    int64_t now_ns; /* for the caller to move on */
    LIST(ModelLoader *) loaders;
    DueQueue ends;  /* of the running tickets */
    DueQueue wakes; /* loaders that have a request to start or give up */
    bool is_draining;
} Model;

/* A delivery to it finishes no ticket; only model_advance does. */
Outlet *model_add_loader(Model *model, uint32_t slot_count, Overload overload);
/* Ends, starts and gives up all that it is time to. */
void model_advance(Model *model);
/* From now on, what would have to wait for a slot is cancelled. */
void model_drain(Model *model);
void model_free(Model *model);

static inline int64_t model_next_event_ns(const Model *model)
{
    const int64_t end_ns = due_queue_first(&model->ends).due_ns;
    const int64_t wake_ns = due_queue_first(&model->wakes).due_ns;
    return MIN(end_ns, wake_ns);
}
