#include "replay/dispatch/dispatcher.h"

/* Long enough for a request to be with its loader on time, and short enough that it seldom takes
 * the slot of an earlier one that is yet to be made. */
#define SHARED_QUEUE_LEAD_NS NS_PER_MS

static void pass_on(Outlet *outlet, Ticket *ticket)
{
    Dispatcher *dispatcher = (Dispatcher *)outlet;
    const size_t chosen = dispatcher->policy->choose(&dispatcher->choices, ticket->request);
    outlet_send(dispatcher->choices.outlets.items[chosen], ticket);
}

static void enqueue(Outlet *outlet, Ticket *ticket)
{
    ticket->request->flags |= REQUEST_IS_AWAITED;
    due_queue_push(&((Dispatcher *)outlet)->queue, ticket->request->due_ns, ticket);
}

void dispatcher_init(Dispatcher *dispatcher, const DispatchSettings *settings, Tickets *tickets,
                     uint64_t seed, bool is_simulated)
{
    *dispatcher = (Dispatcher){
        .outlet = {.deliver = settings->policy->shares_queue ? enqueue : pass_on},
        .policy = settings->policy,
        .choices = {.settings = settings->settings, .random = {seed}},
        .tickets = tickets,
        .overload = settings->overload,
        .lead_ns = is_simulated ? 0 : SHARED_QUEUE_LEAD_NS,
        .full_until_ns = INT64_MIN,
    };
}

void dispatcher_add_outlet(Dispatcher *dispatcher, Outlet *outlet)
{
    Outlet *own = &dispatcher->outlet;
    LIST_PUSH(&dispatcher->choices.outlets, outlet);
    own->slot_count += outlet->slot_count;
    own->loader_count += outlet->loader_count;
    own->round_trip_ns = MAX(own->round_trip_ns, outlet->round_trip_ns);
    dispatcher->choices.loader_count = own->loader_count;
}

static void send_first(Dispatcher *dispatcher, size_t chosen, int64_t now_ns)
{
    Ticket *ticket = due_queue_pop(&dispatcher->queue);
    if (dispatcher->outlet.has_backlog)
        dispatcher->full_until_ns = now_ns;
    dispatcher->outlet.has_backlog = false;
    if (ticket->request->due_ns < dispatcher->full_until_ns)
        ticket->request->flags |= REQUEST_WAITED_FOR_SLOT;
    outlet_send(dispatcher->choices.outlets.items[chosen], ticket);
}

int64_t dispatcher_advance(Dispatcher *dispatcher, int64_t now_ns)
{
    const int64_t lead_ns = dispatcher->lead_ns + dispatcher->outlet.round_trip_ns;
    for (DueEntry first; (first = due_queue_first(&dispatcher->queue)).item;) {
        RequestRecord *request = ((Ticket *)first.item)->request;
        if (first.due_ns - lead_ns > now_ns) {
            dispatcher->outlet.has_backlog = false;
            return first.due_ns - lead_ns;
        }
        const size_t chosen = dispatcher->policy->choose(&dispatcher->choices, request);
        if (chosen != NO_OUTLET) {
            send_first(dispatcher, chosen, now_ns);
            continue;
        }
        dispatcher->outlet.has_backlog = true;
        const int64_t limit_ns = overload_limit_ns(&dispatcher->overload, request, false);
        if (limit_ns > now_ns)
            return limit_ns;
        ResultRecord result = overload_give_up(&dispatcher->overload, request, false, now_ns);
        tickets_finish(dispatcher->tickets, due_queue_pop(&dispatcher->queue), &result);
    }
    dispatcher->outlet.has_backlog = false;
    return NEVER;
}

void dispatcher_free(Dispatcher *dispatcher)
{
    free(dispatcher->choices.outlets.items);
    due_queue_free(&dispatcher->queue);
}
