#include "replay/trace/order.h"

#include <math.h>

#define CHUNK_SIZE (8 * KIB)
enum { PREFETCH_SIZE = 192 };

/* Records, each with its offset in the chunk for an `id`. It goes when the last has been taken. */
struct Chunk {
    Buffer records; /* over `space`; it is never let grow */
    size_t waiting_count;
    char space[];
};

static void release_chunk(Order *order, Chunk *chunk)
{
    if (--chunk->waiting_count > 0)
        return;
    order->held_bytes -= chunk->records.capacity;
    if (order->spare || chunk->records.capacity != CHUNK_SIZE)
        free(chunk);
    else
        order->spare = chunk;
}

static void add_chunk(Order *order, size_t size)
{
    if (order->newest)
        release_chunk(order, order->newest);
    size = MAX(size, CHUNK_SIZE);
    Chunk *chunk = size == CHUNK_SIZE ? order->spare : NULL;
    if (chunk)
        order->spare = NULL;
    else
        chunk = memory_resize(NULL, 1, sizeof *chunk + size);
    chunk->records = (Buffer){.data = chunk->space, .capacity = size};
    chunk->waiting_count = 1; /* for being the newest */
    order->held_bytes += size;
    order->newest = chunk;
}

static void release(Order *order, RequestRecord *record)
{
    if (record)
        release_chunk(order,
                      (Chunk *)(void *)((char *)record - record->id - offsetof(Chunk, space)));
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
    due_queue_push(&order->waiting, request->time_ns, record);
}

static bool needs_spreading(const Order *order, DueEntry first)
{
    return first.item && ((RequestRecord *)first.item)->flags &&
           first.due_ns >= order->spread_until_ns &&
           first.due_ns <= due_queue_first(&order->spreading).due_ns;
}

/* Moves the requests of the first second to `spreading`. Exact stamps on that second keep it. */
static void spread_second(Order *order, int64_t second_ns)
{
    order->gathered.count = 0;
    while (due_queue_first(&order->waiting).due_ns == second_ns) {
        RequestRecord *record = due_queue_pop(&order->waiting);
        if (record->flags)
            LIST_PUSH(&order->gathered, record);
        else
            due_queue_push(&order->spreading, second_ns, record);
    }
    const size_t count = order->gathered.count;
    double left = 1;
    for (size_t i = 0; i < count; i++) {
        int64_t offset_ns = (int64_t)(i * NS_PER_S / count);
        if (order->spread == SPREAD_RANDOM) {
            /* The least of the uniform draws that remain, which keeps them in order. */
            left *= pow(random_fraction(&order->random), 1 / (double)(count - i));
            offset_ns = (int64_t)((1 - left) * (NS_PER_S - 1));
        }
        due_queue_push(&order->spreading, second_ns + offset_ns, order->gathered.items[i]);
    }
    order->spread_until_ns = second_ns + NS_PER_S;
}

void order_take(Order *order, Request *request)
{
    release(order, order->taken);
    DueEntry first = due_queue_first(&order->waiting);
    if (needs_spreading(order, first)) {
        spread_second(order, first.due_ns);
        first = due_queue_first(&order->waiting);
    }
    DueQueue *queue = &order->waiting;
    if (due_queue_first(&order->spreading).due_ns <= first.due_ns) {
        queue = &order->spreading;
        first = due_queue_first(queue);
    }
    order->taken = due_queue_pop(queue);
    /* The next one may have left the cache long ago. */
    const void *upcoming = due_queue_first(queue).item;
    if (upcoming)
        prefetch_bytes(upcoming, PREFETCH_SIZE);
    order->tally->counts[NOTE_STRAGGLER] += first.due_ns < order->last_ns;
    order->last_ns = MAX(order->last_ns, first.due_ns);
    request_record_view(order->taken, request);
    request->time_ns = order->last_ns;
}

static void free_queue(Order *order, DueQueue *queue)
{
    while (due_queue_count(queue))
        release(order, due_queue_pop(queue));
    due_queue_free(queue);
}

void order_free(Order *order)
{
    release(order, order->taken);
    free_queue(order, &order->waiting);
    free_queue(order, &order->spreading);
    free(order->newest);
    free(order->spare);
    free((void *)order->gathered.items);
    *order = (Order){0};
}
