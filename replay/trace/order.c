#include "replay/trace/order.h"

#include <math.h>

#define CHUNK_SIZE (8 * KIB)

void order_release_chunk(Order *order, Chunk *chunk)
{
    order->held_bytes -= chunk->records.capacity;
    if (chunk->records.capacity != CHUNK_SIZE) {
        free(chunk);
        return;
    }
    chunk->next_spare = order->spare;
    order->spare = chunk;
}

static void add_chunk(Order *order, size_t size)
{
    if (order->newest && --order->newest->waiting_count == 0)
        order_release_chunk(order, order->newest);
    size = MAX(size, CHUNK_SIZE);
    Chunk *chunk = size == CHUNK_SIZE ? order->spare : NULL;
    if (chunk)
        order->spare = chunk->next_spare;
    else
        chunk = memory_resize(NULL, 1, sizeof *chunk + size);
    chunk->records = (Buffer){.data = chunk->space, .capacity = size};
    chunk->waiting_count = 1; /* for being the newest */
    order->held_bytes += size;
    order->newest = chunk;
}

void order_add(Order *order, const TraceEntry *entry)
{
    const Request *request = &entry->request;
    const size_t size = sizeof(RequestRecord) + request_text_size(request) + FRAME_ALIGNMENT;
    if (!order->newest || order->newest->records.capacity - order->newest->records.size < size)
        add_chunk(order, size);
    Chunk *chunk = order->newest;
    RequestRecord *record = request_record_append(&chunk->records, request);
    record->id = (uint32_t)((char *)record - chunk->space);
    record->flags = entry->stamp_kind == STAMP_SECOND && order->spread != SPREAD_BURST;
    chunk->waiting_count++;
    const bool is_late = !order_is_empty(order) &&
                         request->time_ns < order->sorted.items[order->sorted.count - 1].time_ns;
    TimedList *list = is_late ? &order->late : &order->sorted;
    LIST_PUSH(list, (Timed){request->time_ns, record});
}

void order_settle(Order *order)
{
    TimedList *sorted = &order->sorted;
    if (order->first > sorted->count / 4) {
        sorted->count -= order->first;
        memmove(sorted->items, sorted->items + order->first, sorted->count * sizeof(Timed));
        order->first = 0;
    }
    timed_sort(order->late.items, order->late.count, &order->scratch);
    timed_merge(sorted, order->first, &order->late);
}

/* Gives the requests of the first second their final times. Those with exact stamps keep them. */
void order_spread_second(Order *order)
{
    Timed *items = order->sorted.items + order->first;
    const size_t held = order->sorted.count - order->first;
    const int64_t second_ns = items[0].time_ns;
    order->spread_until_ns = second_ns + NS_PER_S;
    size_t within = 0, count = 0;
    for (; within < held && items[within].time_ns < order->spread_until_ns; within++)
        count += items[within].record->flags;
    double left = 1;
    for (size_t i = 0, placed = 0; placed < count; i++) {
        if (!items[i].record->flags)
            continue;
        int64_t offset_ns = (int64_t)(placed * NS_PER_S / count);
        if (order->spread == SPREAD_RANDOM) {
            /* The least of the uniform draws that remain, which keeps them in order. */
            left *= pow(random_fraction(&order->random), 1 / (double)(count - placed));
            offset_ns = (int64_t)((1 - left) * (NS_PER_S - 1));
        }
        items[i].time_ns = second_ns + offset_ns;
        placed++;
    }
    if (count < within)
        timed_sort(items, within, &order->scratch);
}

void order_free(Order *order)
{
    order_settle(order);
    while (!order_is_empty(order))
        order_drop_first(order);
    free(order->newest);
    for (Chunk *chunk; (chunk = order->spare); free(chunk))
        order->spare = chunk->next_spare;
    free(order->sorted.items);
    free(order->late.items);
    free(order->scratch.items);
    *order = (Order){0};
}
