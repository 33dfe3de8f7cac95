/* The local channel: rings between two threads. A side sleeps on a condition variable, unless it
 * also has descriptors to watch. */
#include <pthread.h>
#include <unistd.h>

#include "replay/channel/ring.h"

typedef struct Shared Shared;

typedef struct {
    RingSide ring;
    Shared *shared;
    pthread_cond_t woken;
    bool is_waiting; /* on `woken` */
} Side;

struct Shared {
    Ring rings[2];
    Side sides[2];
    pthread_mutex_t lock;
    atomic_int open_sides;
};

static void wake_other(RingSide *ring)
{
    Shared *shared = ((Side *)ring)->shared;
    Side *other = &shared->sides[ring == &shared->sides[0].ring];
    pthread_mutex_lock(&shared->lock);
    const bool is_waiting = other->is_waiting;
    pthread_mutex_unlock(&shared->lock);
    if (is_waiting)
        pthread_cond_signal(&other->woken);
    else
        bell_ring(ring->other_bell);
}

static void wait_local(void *state, bool wants_room, int64_t until_ns)
{
    Side *side = state;
    const struct timespec until = clock_timespec(MAX(until_ns, 0));
    pthread_mutex_lock(&side->shared->lock);
    side->is_waiting = true;
    if (ring_prepare_sleep(&side->ring, wants_room) && until_ns > clock_now_ns())
        pthread_cond_clockwait(&side->woken, &side->shared->lock, CLOCK_MONOTONIC, &until);
    side->is_waiting = false;
    pthread_mutex_unlock(&side->shared->lock);
}

static void close_local(void *state)
{
    Shared *shared = ((Side *)state)->shared;
    ring_hang_up(state);
    if (atomic_fetch_sub(&shared->open_sides, 1) > 1)
        return;
    close(shared->sides[0].ring.bell);
    close(shared->sides[1].ring.bell);
    free(shared);
}

static void open_side(Side *side, Channel *channel)
{
    static const Transport transport = {.read = ring_read,
                                        .write = ring_write,
                                        .watch = ring_watch,
                                        .wait = wait_local,
                                        .close = close_local};
    atomic_fetch_add(&side->shared->open_sides, 1);
    *channel = (Channel){.transport = &transport, .state = side};
}

static bool create(const void *settings, uint32_t index, Channel *near, FarEnd *far, Error *error)
{
    int bells[2];
    if (!bell_open(&bells[0], error))
        return false;
    if (!bell_open(&bells[1], error)) {
        close(bells[0]);
        return false;
    }
    Shared *shared = aligned_alloc(alignof(Shared), sizeof *shared);
    if (!shared)
        memory_exhausted();
    memset(shared, 0, sizeof *shared);
    pthread_mutex_init(&shared->lock, NULL);
    for (size_t i = 0; i < 2; i++) {
        shared->sides[i] = (Side){.ring = {.in = &shared->rings[!i],
                                           .out = &shared->rings[i],
                                           .bell = bells[i],
                                           .other_bell = bells[!i],
                                           .wake_other = wake_other},
                                  .shared = shared,
                                  .woken = PTHREAD_COND_INITIALIZER};
    }
    open_side(&shared->sides[0], near);
    far->address = (uintptr_t)&shared->sides[1];
    return true;
}

/* The near end must still be open. */
static bool join(const FarEnd *far, Channel *channel, Error *error)
{
    open_side((Side *)(uintptr_t)far->address, channel); /* NOLINT(performance-no-int-to-ptr) */
    return true;
}

const ChannelKind local_channel = {
    .variant = {.name = "local"},
    .is_in_process = true,
    .create = create,
    .join = join,
};
