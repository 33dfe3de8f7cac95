/* Helper threads, which leave Ctrl-C to the main thread, and a queue of blocks between two. */
#pragma once

#include <pthread.h>

#include "common/buffer.h"
#include "common/error.h"

MUST_CHECK bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error);

enum { HANDOFF_DEPTH = 12 };

/* Blocks are exchanged for empty ones, and never copied. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Buffer blocks[HANDOFF_DEPTH];
    size_t head, tail;
    bool is_closed;
} Handoff;

typedef enum { HANDOFF_DONE, HANDOFF_WOULD_WAIT, HANDOFF_CLOSED } HandoffStatus;

void handoff_init(Handoff *handoff);
HandoffStatus handoff_put(Handoff *handoff, Buffer *block, bool may_wait);
/* What was put before the close can still be taken. */
HandoffStatus handoff_take(Handoff *handoff, Buffer *block, bool may_wait);
/* From either side. */
void handoff_close(Handoff *handoff);
bool handoff_is_closed(Handoff *handoff);
void handoff_free(Handoff *handoff);
