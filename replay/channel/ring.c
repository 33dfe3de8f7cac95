#include "replay/channel/ring.h"

/* Every access is sequentially consistent: a side stores a position and then looks for a sleeper,
 * a sleeper stores its wish and then looks at the positions, so one of them sees the other. */
static void wake_other(RingSide *side, unsigned event)
{
    if (!(atomic_load(&side->in->awaited) & event) || !atomic_exchange(&side->in->awaited, 0))
        return;
    if (side->wake_other)
        side->wake_other(side);
    else
        bell_ring(side->other_bell);
}

/* Bounded, whatever another process has done to the positions. */
static size_t filled(Ring *ring)
{
    const uint64_t size = atomic_load(&ring->written) - atomic_load(&ring->read);
    return (size_t)MIN(size, (uint64_t)RING_SIZE);
}

ssize_t ring_read(void *state, char *buffer, size_t capacity)
{
    RingSide *side = state;
    Ring *ring = side->in;
    const bool was_closed = atomic_load(&ring->is_closed);
    const size_t available = filled(ring);
    if (!available)
        return was_closed ? TRANSPORT_CLOSED : 0;
    const size_t size = MIN(available, capacity);
    const size_t at = atomic_load(&ring->read) % RING_SIZE;
    const size_t before_seam = MIN(size, RING_SIZE - at);
    memcpy(buffer, ring->bytes + at, before_seam);
    memcpy(buffer + before_seam, ring->bytes, size - before_seam);
    atomic_fetch_add(&ring->read, size);
    wake_other(side, RING_ROOM);
    return (ssize_t)size;
}

ssize_t ring_write(void *state, Text bytes)
{
    RingSide *side = state;
    Ring *ring = side->out;
    if (atomic_load(&side->in->is_closed))
        return TRANSPORT_CLOSED;
    const size_t room = RING_SIZE - filled(ring);
    const size_t size = MIN(room, bytes.size);
    const size_t at = atomic_load(&ring->written) % RING_SIZE;
    const size_t before_seam = MIN(size, RING_SIZE - at);
    memcpy(ring->bytes + at, bytes.data, before_seam);
    memcpy(ring->bytes, bytes.data + before_seam, size - before_seam);
    atomic_fetch_add(&ring->written, size);
    wake_other(side, RING_DATA);
    return (ssize_t)size;
}

bool ring_prepare_sleep(RingSide *side, bool wants_room)
{
    atomic_store(&side->out->awaited, RING_DATA | (wants_room ? RING_ROOM : 0U));
    if (!filled(side->in) && !atomic_load(&side->in->is_closed) &&
        !(wants_room && filled(side->out) < RING_SIZE))
        return true;
    atomic_store(&side->out->awaited, 0);
    return false;
}

void ring_watch(void *state, bool wants_room, Poller *poller, bool *may_read)
{
    RingSide *side = state;
    if (side->has_rung)
        bell_silence(side->bell);
    side->has_rung = false;
    *may_read = true; /* looking costs nothing */
    if (ring_prepare_sleep(side, wants_room))
        poller_add(poller, side->bell, POLLIN, &side->has_rung);
    else
        poller->has_work = true;
}

void ring_hang_up(RingSide *side)
{
    atomic_store(&side->out->is_closed, true);
    wake_other(side, RING_DATA);
}
