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

/* Without a branch, which could not be predicted. */
static bool precedes(const DueHeapEntry *a, const DueHeapEntry *b)
{
    return a->entry.due_ns < b->entry.due_ns + (a->arrival < b->arrival);
}

void due_queue_push_heap(DueQueue *queue, DueEntry entry)
{
    const DueHeapEntry added = {entry, queue->heap_arrivals++};
    LIST_PUSH(&queue->heap, added);
    DueHeapEntry *heap = queue->heap.items;
    size_t at = queue->heap.count - 1;
    for (; at && precedes(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

void *due_queue_pop_heap(DueQueue *queue)
{
    DueHeapEntry *heap = queue->heap.items;
    void *first = heap[0].entry.item;
    const size_t count = --queue->heap.count;
    const DueHeapEntry moved = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        /* Past the last child is `moved` itself, and choosing that ends the loop. */
        child += precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &moved))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return first;
}

void due_queue_free(DueQueue *queue)
{
    free(queue->ring);
    free(queue->heap.items);
    *queue = (DueQueue){0};
}
