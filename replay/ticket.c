#include "replay/ticket.h"

/* More room than this is given back, or a few large requests would in time swell every ticket. */
enum { KEPT_CAPACITY = 512, CAPACITY_STEP = 32 };

static Ticket *add_ticket(Tickets *tickets)
{
    if (tickets->count % TICKETS_PER_SLAB == 0)
        LIST_PUSH(&tickets->slabs, memory_new(TICKETS_PER_SLAB, sizeof(Ticket)));
    Ticket *slab = tickets->slabs.items[tickets->slabs.count - 1];
    Ticket *ticket = &slab[tickets->count % TICKETS_PER_SLAB];
    ticket->id = tickets->count++;
    return ticket;
}

static void *find_room(Ticket *ticket, uint32_t size)
{
    if (size <= sizeof ticket->room)
        return ticket->room;
    if (ticket->capacity < size) {
        ticket->capacity = (size + CAPACITY_STEP - 1) / CAPACITY_STEP * CAPACITY_STEP;
        ticket->apart = memory_resize(ticket->apart, ticket->capacity, 1);
    }
    return ticket->apart;
}

Ticket *tickets_issue(Tickets *tickets, const RequestRecord *request)
{
    Ticket *ticket = tickets->first_free ? tickets->first_free : add_ticket(tickets);
    tickets->first_free = ticket->next;
    tickets->outstanding++;
    ticket->request = memcpy(find_room(ticket, request->frame.size), request, request->frame.size);
    ticket->request->id = ticket->id;
    ticket->next = NULL;
    return ticket;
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
        free(ticket->apart);
        ticket->apart = NULL;
        ticket->capacity = 0;
    }
    ticket->next = NULL;
    *(tickets->first_free ? &tickets->last_free->next : &tickets->first_free) = ticket;
    tickets->last_free = ticket;
    tickets->outstanding--;
}

void tickets_free(Tickets *tickets)
{
    for (size_t i = 0; i < tickets->slabs.count; i++) {
        for (size_t k = 0; k < TICKETS_PER_SLAB; k++)
            free(tickets->slabs.items[i][k].apart);
        free(tickets->slabs.items[i]);
    }
    free(tickets->slabs.items);
    *tickets = (Tickets){0};
}
