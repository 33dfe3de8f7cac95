/* Sorts requests within a window of bounded memory, and spreads those whose stamps give only the
 * second over that second. A request that comes after its time has left the window goes at once.
 * Adding and taking alternate in batches, since sorting many at once costs far less than a heap. */
#pragma once

#include "common/random.h"
#include "replay/trace/format.h"
#include "replay/trace/timed_list.h"

typedef struct Chunk Chunk;

/* Records, each with its offset in the chunk for an `id`. It goes when the last has been taken. */
struct Chunk {
    Buffer records; /* over `space`; it is never let grow */
    size_t waiting_count;
    Chunk *next_spare;
    char space[];
};

/* Zeroed, with the first four fields set. */
typedef struct {
    size_t capacity_bytes;
    Spread spread;
    Random random;
    Tally *tally;

    Chunk *newest, *spare;
    size_t held_bytes;
    TimedList sorted; /* from `first` on */
    size_t first;
    TimedList late; /* those that came out of order since order_settle */
    TimedList scratch;
    int64_t last_ns;         /* of the request taken last */
    int64_t spread_until_ns; /* the end of the last second that was spread */
} Order;

static inline bool order_is_empty(const Order *order)
{
    return order->first == order->sorted.count;
}

static inline bool order_has_room(const Order *order)
{
    return order->held_bytes < order->capacity_bytes || order_is_empty(order);
}

static inline bool order_has_room_for_batch(const Order *order)
{
    return order->held_bytes < order->capacity_bytes - order->capacity_bytes / 16 ||
           order_is_empty(order);
}

void order_add(Order *order, const TraceEntry *entry);
/* Must come between adding and order_first_ns or order_first, which need a window that is not
 * empty. */
void order_settle(Order *order);

/* Only for the inline functions below. */
void order_spread_second(Order *order);
void order_release_chunk(Order *order, Chunk *chunk);

/* No later than the time that order_first gives. */
static inline int64_t order_first_ns(const Order *order)
{
    return MAX(order->sorted.items[order->first].time_ns, order->last_ns);
}

/* The earliest request, at its final time. It may be changed, and order_drop_first must follow. */
static ALWAYS_INLINE RequestRecord *order_first(Order *order)
{
    enum { PREFETCH_DISTANCE = 8, PREFETCH_SIZE = 192 };
    const Timed *first = &order->sorted.items[order->first];
    if (first->record->flags && first->time_ns >= order->spread_until_ns)
        order_spread_second(order);
    /* The records of a large window left the cache long ago. */
    if (order->first + PREFETCH_DISTANCE < order->sorted.count)
        prefetch_bytes(first[PREFETCH_DISTANCE].record, PREFETCH_SIZE);
    if (UNLIKELY(first->time_ns < order->last_ns))
        order->tally->counts[NOTE_STRAGGLER]++;
    first->record->due_ns = order->last_ns = order_first_ns(order);
    first->record->flags = 0;
    return first->record;
}

static ALWAYS_INLINE void order_drop_first(Order *order)
{
    RequestRecord *record = order->sorted.items[order->first++].record;
    Chunk *chunk = (Chunk *)(void *)((char *)record - record->id - offsetof(Chunk, space));
    if (--chunk->waiting_count == 0)
        order_release_chunk(order, chunk);
}

void order_free(Order *order);
