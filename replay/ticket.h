/* A ticket keeps a request from when a process takes it on until its result is known, so that
 * every request ends exactly once, whatever becomes of its loader. */
#pragma once

#include "replay/record.h"

/* The most dispatchers that a request can pass in one process. */
enum { DISPATCH_DEPTH_LIMIT = 4 };
enum { TICKETS_PER_SLAB = 64 };

typedef struct Ticket Ticket;
typedef struct Outlet Outlet;

/* Somewhere to send a request: a loader, a remote host or a dispatcher. */
struct Outlet {
    /* Takes it, however many it has already. */
    void (*deliver)(Outlet *outlet, Ticket *ticket);
    uint64_t outstanding;
    uint64_t slot_count;   /* of all the loaders behind it */
    uint64_t loader_count; /* likewise */
    int64_t round_trip_ns; /* to the farthest of them */
    bool has_backlog;      /* requests are waiting in it for a slot */
};

typedef LIST(Outlet *) OutletList;

struct Ticket {
    RequestRecord *request; /* a copy, which may be changed */
    void *apart;            /* for a larger one than `room` holds */
    uint32_t capacity;      /* of `apart` */
    uint32_t id;
    uint32_t source; /* the generator that made it, or its id in the process that sent it */
    uint32_t depth;  /* of the route; 0 while it is not under way */
    union {
        Ticket *next;            /* among the free ones, or those of one user */
        int64_t clock_offset_ns; /* on a remote host: what was added to its time */
    };
    Outlet *route[DISPATCH_DEPTH_LIMIT + 1];
    uint64_t room[14]; /* for a small request, which then shares the ticket's cache lines */
};

typedef void ResultHandler(void *context, Ticket *ticket, const ResultRecord *result);

/* Zeroed, but for the handler if tickets are to be finished. */
typedef struct {
    ResultHandler *handle_result;
    void *context;
    LIST(Ticket *) slabs;
    uint32_t count; /* ids are below this */
    /* Used again oldest first, so that memory is walked in order. */
    Ticket *first_free, *last_free;
    size_t outstanding;
} Tickets;

Ticket *tickets_issue(Tickets *tickets, const RequestRecord *request);
/* Tells the outlets on its route and the handler, and releases it. */
void tickets_finish(Tickets *tickets, Ticket *ticket, ResultRecord *result);
void tickets_release(Tickets *tickets, Ticket *ticket);
void tickets_free(Tickets *tickets);

/* Null unless that ticket was last sent to `outlet`. */
static inline Ticket *tickets_find(const Tickets *tickets, uint32_t id, const Outlet *outlet)
{
    if (id >= tickets->count)
        return NULL;
    Ticket *ticket = &tickets->slabs.items[id / TICKETS_PER_SLAB][id % TICKETS_PER_SLAB];
    return ticket->depth && ticket->route[ticket->depth - 1] == outlet ? ticket : NULL;
}

static inline void outlet_send(Outlet *outlet, Ticket *ticket)
{
    outlet->outstanding++;
    ticket->route[ticket->depth++] = outlet;
    outlet->deliver(outlet, ticket);
}
