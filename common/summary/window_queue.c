#include "common/summary/window_queue.h"

#include "common/read_ahead.h"

enum { SLOT_COUNT = 3 };

/* A shorter summary is done before a thread could start. */
#define LEAST_SIZE_FOR_A_THREAD (48 * KIB)

typedef struct {
    WindowBatch batch;
    uint64_t position; /* of its end */
    bool has_failed;
} Slot;

struct WindowQueue {
    SummaryReader *reader;
    Error error; /* of the slot that has failed, which is the last */
    ReadAhead *ahead;
    Slot slots[SLOT_COUNT];
    const Slot *current;
    size_t next_window;
};

WindowQueue *window_queue_new(SummaryReader *reader)
{
    WindowQueue *queue = NEW(WindowQueue);
    queue->reader = reader;
    queue->current = queue->slots;
    return queue;
}

void window_queue_free(WindowQueue *queue)
{
    if (!queue)
        return;
    read_ahead_free(queue->ahead);
    for (size_t i = 0; i < SLOT_COUNT; i++)
        window_batch_free(&queue->slots[i].batch);
    free(queue);
}

static bool fill_slot(void *context, size_t number)
{
    WindowQueue *queue = context;
    Slot *slot = &queue->slots[number];
    slot->has_failed = !summary_read_batch(queue->reader, &slot->batch, &queue->error);
    slot->position = summary_reader_position(queue->reader);
    return slot->batch.windows.count;
}

static void next_slot(WindowQueue *queue)
{
    if (!queue->ahead && queue->current->position > LEAST_SIZE_FOR_A_THREAD)
        queue->ahead = read_ahead_start(SLOT_COUNT, fill_slot, queue);
    if (!queue->ahead)
        fill_slot(queue, 0);
    queue->current = &queue->slots[queue->ahead ? read_ahead_take(queue->ahead) : 0];
    queue->next_window = 0;
}

bool window_queue_peek(WindowQueue *queue, const Window **window, Error *error)
{
    if (queue->next_window == queue->current->batch.windows.count)
        next_slot(queue);
    const Slot *slot = queue->current;
    *window = slot->batch.windows.count ? &slot->batch.windows.items[queue->next_window] : NULL;
    if (slot->has_failed)
        *error = queue->error;
    return !slot->has_failed;
}

void window_queue_take(WindowQueue *queue)
{
    queue->next_window++;
}

uint64_t window_queue_position(const WindowQueue *queue)
{
    return queue->current->position;
}
