/* Sorts requests within a window of bounded memory, and spreads those whose stamps give only the
 * second over that second. A request that comes after its time has left the window goes at once. */
#pragma once

#include "common/random.h"
#include "replay/due_queue.h"
#include "replay/record.h"
#include "replay/trace/format.h"

typedef struct Chunk Chunk;

/* Zeroed, with the first four fields set. */
typedef struct {
    size_t capacity_bytes;
    Spread spread;
    Random random;
    Tally *tally;

    Chunk *newest, *spare;
    size_t held_bytes;
    DueQueue waiting;
    DueQueue spreading; /* the requests of one second, at their final times */
    LIST(RequestRecord *) gathered;
    RequestRecord *taken;
    int64_t last_ns;         /* of the request taken last */
    int64_t spread_until_ns; /* the end of the last second that was spread */
} Order;

static inline bool order_is_empty(const Order *order)
{
    return due_queue_count(&order->waiting) + due_queue_count(&order->spreading) == 0;
}

static inline bool order_has_room(const Order *order)
{
    return order->held_bytes < order->capacity_bytes || order_is_empty(order);
}

void order_add(Order *order, const TraceEntry *entry);
/* The earliest request, until the next call. The window must not be empty. */
void order_take(Order *order, Request *request);
void order_free(Order *order);
