#include "replay/generator/sessions.h"

#include "common/random.h"

enum { FIRST_CAPACITY = 64 };

static size_t home(const Sessions *sessions, uint64_t user_key)
{
    return (size_t)random_next(&(Random){user_key}) & (sessions->capacity - 1);
}

/* The user's place, or the free one where it would go. */
static Session *find(const Sessions *sessions, uint64_t user_key)
{
    size_t at = home(sessions, user_key);
    while (sessions->table[at].user_key && sessions->table[at].user_key != user_key)
        at = (at + 1) & (sessions->capacity - 1);
    return &sessions->table[at];
}

static void grow(Sessions *sessions)
{
    const Sessions old = *sessions;
    sessions->capacity = MAX(2 * old.capacity, (size_t)FIRST_CAPACITY);
    sessions->table = memory_new(sessions->capacity, sizeof(Session));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.table[i].user_key)
            *find(sessions, old.table[i].user_key) = old.table[i];
    }
    free(old.table);
}

bool sessions_enter(Sessions *sessions, Ticket *ticket)
{
    if (2 * sessions->count >= sessions->capacity)
        grow(sessions);
    Session *session = find(sessions, ticket->request->user_key);
    if (!session->user_key) {
        *session = (Session){.user_key = ticket->request->user_key};
        sessions->count++;
        return true;
    }
    *(session->first ? &session->last->next : &session->first) = ticket;
    session->last = ticket;
    return false;
}

/* Those that had to step over it are put in again, so that searches still find them. */
static void remove_session(Sessions *sessions, Session *session)
{
    size_t at = (size_t)(session - sessions->table);
    *session = (Session){0};
    sessions->count--;
    while (sessions->table[at = (at + 1) & (sessions->capacity - 1)].user_key) {
        const Session moved = sessions->table[at];
        sessions->table[at] = (Session){0};
        *find(sessions, moved.user_key) = moved;
    }
}

Ticket *sessions_leave(Sessions *sessions, uint64_t user_key)
{
    Session *session = find(sessions, user_key);
    Ticket *next = session->first;
    if (next)
        session->first = next->next;
    else
        remove_session(sessions, session);
    return next;
}

void sessions_free(Sessions *sessions)
{
    free(sessions->table);
    *sessions = (Sessions){0};
}
