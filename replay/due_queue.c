#include "replay/due_queue.h"

enum { FIRST_RING_CAPACITY = 16 };

void due_queue_grow_ring(DueQueue *queue)
{
    const size_t count = queue->tail - queue->head;
    const size_t capacity = MAX(2 * queue->ring_capacity, (size_t)FIRST_RING_CAPACITY);
    DueEntry *ring = memory_new(capacity, sizeof *ring);
    for (size_t i = 0; i < count; i++)
        ring[i] = *due_queue_ring_at(queue, queue->head + i);
    free(queue->ring);
    queue->ring = ring;
    queue->ring_capacity = capacity;
    queue->head = 0;
    queue->tail = count;
}

/* Negative if `a` comes first. It has no branch, which could not be predicted. */
static int64_t difference(const DueHeapEntry *a, const DueHeapEntry *b)
{
    return a->entry.due_ns - b->entry.due_ns - (a->arrival < b->arrival);
}

/* Puts it in the hole at `at`, or as far above that as it belongs. */
static ALWAYS_INLINE void rise(DueHeapEntry *heap, size_t at, DueHeapEntry entry)
{
    for (; at && difference(&entry, &heap[(at - 1) / 2]) < 0; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

void due_queue_push_heap(DueQueue *queue, DueEntry entry)
{
    LIST_RESERVE(&queue->heap, queue->heap.count + 1);
    rise(queue->heap.items, queue->heap.count++, (DueHeapEntry){entry, queue->heap_arrivals++});
}

static DueHeapEntry *entry_at(DueHeapEntry *heap, size_t offset)
{
    return (void *)((char *)heap + offset);
}

/* The hole sinks all the way, as the last entry nearly always belongs near the bottom. */
void *due_queue_pop_heap(DueQueue *queue)
{
    DueHeapEntry *heap = queue->heap.items;
    void *first = heap[0].entry.item;
    const size_t count = --queue->heap.count;
    /* In bytes, which keeps multiplications out of a loop whose every step waits for the last. */
    const size_t step = sizeof *heap, end = count * step;
    size_t hole = 0, child = step;
    for (; child + step < end; hole = child, child = 2 * hole + step) {
        const DueHeapEntry *left = entry_at(heap, child);
        child += step & (size_t)(difference(left + 1, left) >> 63);
        *entry_at(heap, hole) = *entry_at(heap, child);
    }
    if (child < end) {
        *entry_at(heap, hole) = *entry_at(heap, child);
        hole = child;
    }
    rise(heap, hole / step, heap[count]);
    return first;
}

void due_queue_free(DueQueue *queue)
{
    free(queue->ring);
    free(queue->heap.items);
    *queue = (DueQueue){0};
}
