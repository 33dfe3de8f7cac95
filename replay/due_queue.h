/* Items in order of time, and of arrival among equals. Those that arrive in order, as nearly all
 * do, pass through a ring and never touch the heap. No two times may be 2^63 apart. A zeroed queue
 * is empty. */
#pragma once

#include "common/memory.h"
#include "replay/clock.h"

typedef struct {
    int64_t due_ns;
    void *item;
} DueEntry;

typedef struct {
    DueEntry entry;
    uint64_t arrival;
} DueHeapEntry;

typedef struct {
    DueEntry *ring;
    size_t ring_capacity; /* a power of two */
    size_t head, tail;    /* only ever rise */
    LIST(DueHeapEntry) heap;
    uint64_t heap_arrivals;
} DueQueue;

void due_queue_grow_ring(DueQueue *queue);
void due_queue_push_heap(DueQueue *queue, DueEntry entry);
void *due_queue_pop_heap(DueQueue *queue);
void due_queue_free(DueQueue *queue);

static inline size_t due_queue_count(const DueQueue *queue)
{
    return queue->tail - queue->head + queue->heap.count;
}

static inline DueEntry *due_queue_ring_at(const DueQueue *queue, size_t position)
{
    return &queue->ring[position & (queue->ring_capacity - 1)];
}

/* All in the heap are earlier than the ring's last, so the ring is the last to empty, and it holds
 * the older of two equals. */
static inline bool due_queue_heap_is_first(const DueQueue *queue)
{
    return queue->heap.count &&
           queue->heap.items[0].entry.due_ns < due_queue_ring_at(queue, queue->head)->due_ns;
}

/* Its time is NEVER, and its item null, if the queue is empty. */
static inline DueEntry due_queue_first(const DueQueue *queue)
{
    if (queue->head == queue->tail)
        return (DueEntry){NEVER, NULL};
    return due_queue_heap_is_first(queue) ? queue->heap.items[0].entry
                                          : *due_queue_ring_at(queue, queue->head);
}

static inline void due_queue_push(DueQueue *queue, int64_t due_ns, void *item)
{
    if (queue->head != queue->tail && due_ns < due_queue_ring_at(queue, queue->tail - 1)->due_ns) {
        due_queue_push_heap(queue, (DueEntry){due_ns, item});
        return;
    }
    if (UNLIKELY(queue->tail - queue->head == queue->ring_capacity))
        due_queue_grow_ring(queue);
    *due_queue_ring_at(queue, queue->tail++) = (DueEntry){due_ns, item};
}

/* The queue must not be empty. */
static inline void *due_queue_pop(DueQueue *queue)
{
    return due_queue_heap_is_first(queue) ? due_queue_pop_heap(queue)
                                          : due_queue_ring_at(queue, queue->head++)->item;
}
