/* One wait for descriptors and a time. What to wait for is added anew before each wait. A zeroed
 * Poller is ready for use. */
#pragma once

#include <poll.h>

#include "common/error.h"
#include "common/memory.h"
#include "replay/clock.h"

typedef struct {
    LIST(struct pollfd) descriptors;
    LIST(bool *) readiness;
    bool has_work; /* set it, and the next wait does not sleep */
} Poller;

/* The wait sets `*is_ready`, unless that is null, if the descriptor is ready or broken. */
void poller_add(Poller *poller, int fd, short events, bool *is_ready);
/* May end early, as it does on a signal. */
void poller_wait(Poller *poller, int64_t until_ns);
/* Forgets what was added. */
void poller_clear(Poller *poller);
void poller_free(Poller *poller);

/* Stops the kernel from delaying this thread's timers to save power. */
void poller_sharpen_timers(void);

/* A bell is a descriptor by which one thread or process ends another's wait. */
MUST_CHECK bool bell_open(int *bell, Error *error);
void bell_ring(int bell);
void bell_silence(int bell);
