/* A thread that fills a ring of slots, in order, a little ahead of the thread that uses them. */
#pragma once

#include "common/base.h"

/* False if that slot is the last. */
typedef bool RelayFill(void *context, size_t slot);

typedef struct Relay Relay;

/* Null if no thread can be had. */
Relay *relay_start(size_t slot_count, RelayFill *fill, void *context);
/* Gives back the slot that was taken before, and waits for the next, which must exist. */
size_t relay_take(Relay *relay);
/* Waits for a fill that has begun. Safe on null. */
void relay_free(Relay *relay);
