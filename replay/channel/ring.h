/* One side of two rings of bytes in memory, with no locks. A side that has nothing to do says that
 * it sleeps, and only then does the other make a system call, to wake it. */
#pragma once

#include <stdalign.h>
#include <stdatomic.h>

#include "replay/channel/channel.h"

enum { RING_SIZE = 256 * 1024, CACHE_LINE = 64 };

/* What one side writes, and how it can be woken. */
typedef struct {
    alignas(CACHE_LINE) _Atomic uint64_t written;
    atomic_bool is_closed;
    alignas(CACHE_LINE) _Atomic uint64_t read;
    alignas(CACHE_LINE) atomic_uint awaited; /* RING_ bits: what its writer sleeps for */
    alignas(CACHE_LINE) char bytes[RING_SIZE];
} Ring;

enum { RING_DATA = 1, RING_ROOM = 2 };

typedef struct RingSide RingSide;

struct RingSide {
    Ring *in, *out;
    int bell, other_bell;
    bool has_rung;
    /* Optional: wakes the other side in place of its bell. */
    void (*wake_other)(RingSide *side);
};

/* A Transport's functions, over a state that begins with a RingSide. */
ssize_t ring_read(void *state, char *buffer, size_t capacity);
ssize_t ring_write(void *state, Text bytes);
void ring_watch(void *state, bool wants_room, Poller *poller, bool *may_read);

/* Asks to be woken. False if there is no need to sleep. */
bool ring_prepare_sleep(RingSide *side, bool wants_room);
/* Tells the other side that nothing more will come. */
void ring_hang_up(RingSide *side);
