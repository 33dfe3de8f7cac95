#include "replay/ticket.h"

/* More room than this is given back, or a few large requests would in time swell every ticket. */
enum { KEPT_CAPACITY = 512, CAPACITY_STEP = 32 };

static Ticket *add_ticket(Tickets *tickets)
{
    Ticket *ticket = NEW(Ticket);
    ticket->id = (uint32_t)tickets->by_id.count;
    LIST_PUSH(&tickets->by_id, ticket);
    return ticket;
}

Ticket *tickets_issue(Tickets *tickets, const RequestRecord *request)
{
    Ticket *ticket = tickets->first_free ? tickets->first_free : add_ticket(tickets);
    tickets->first_free = ticket->next;
    tickets->outstanding++;
    const uint32_t size = request->frame.size;
    if (UNLIKELY(ticket->capacity < size)) {
        ticket->capacity = (size + CAPACITY_STEP - 1) / CAPACITY_STEP * CAPACITY_STEP;
        ticket->request = memory_resize(ticket->request, ticket->capacity, 1);
    }
    memcpy(ticket->request, request, size);
    ticket->request->id = ticket->id;
    ticket->next = NULL;
    return ticket;
}

Ticket *tickets_find(const Tickets *tickets, uint32_t id, const Outlet *outlet)
{
    Ticket *ticket = id < tickets->by_id.count ? tickets->by_id.items[id] : NULL;
    return ticket && ticket->depth && ticket->route[ticket->depth - 1] == outlet ? ticket : NULL;
}

void tickets_finish(Tickets *tickets, Ticket *ticket, ResultRecord *result)
{
    while (ticket->depth) {
        Outlet *outlet = ticket->route[--ticket->depth];
        outlet->outstanding--;
        if (outlet->has_backlog)
            result->flags |= RESULT_KEPT_OTHERS_WAITING;
    }
    tickets->handle_result(tickets->context, ticket, result);
    tickets_release(tickets, ticket);
}

void tickets_release(Tickets *tickets, Ticket *ticket)
{
    if (UNLIKELY(ticket->capacity > KEPT_CAPACITY)) {
        free(ticket->request);
        ticket->request = NULL;
        ticket->capacity = 0;
    }
    ticket->next = tickets->first_free;
    tickets->first_free = ticket;
    tickets->outstanding--;
}

void tickets_free(Tickets *tickets)
{
    for (size_t i = 0; i < tickets->by_id.count; i++) {
        free(tickets->by_id.items[i]->request);
        free(tickets->by_id.items[i]);
    }
    free(tickets->by_id.items);
    *tickets = (Tickets){0};
}
