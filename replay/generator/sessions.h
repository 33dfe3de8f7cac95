/* Keeps each user's requests in order, with one under way. A zeroed table is empty. */
#pragma once

#include "replay/ticket.h"

/* Only a user with a request under way has one. */
typedef struct {
    uint64_t user_key;    /* 0 in a free place */
    Ticket *first, *last; /* those that are held back */
} Session;

typedef struct {
    Session *table;
    size_t capacity; /* a power of two */
    size_t count;
} Sessions;

/* Whether the request, which must have a user, may go now. If not, it is held. */
bool sessions_enter(Sessions *sessions, Ticket *ticket);
/* The user's request has ended. Returns the next, which now counts as under way, or null. */
Ticket *sessions_leave(Sessions *sessions, uint64_t user_key);
void sessions_free(Sessions *sessions);
