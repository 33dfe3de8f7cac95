#include "replay/thread.h"

#include <errno.h>
#include <signal.h>

/* A loader may have hundreds of threads, and a limit on address space counts their stacks. */
#define STACK_SIZE MIB

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error)
{
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int cause = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    errno = cause;
    return !cause || error_errno(error, "cannot start a thread");
}

void handoff_init(Handoff *handoff)
{
    *handoff = (Handoff){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
}

/* Swaps the block with the one at `*position`, moves on, and lets go of the lock. */
static HandoffStatus exchange(Handoff *handoff, size_t *position, Buffer *block)
{
    Buffer *place = &handoff->blocks[(*position)++ % HANDOFF_DEPTH];
    const Buffer other = *place;
    *place = *block;
    *block = other;
    pthread_mutex_unlock(&handoff->lock);
    pthread_cond_signal(&handoff->changed);
    return HANDOFF_DONE;
}

static HandoffStatus give_up(Handoff *handoff)
{
    const HandoffStatus status = handoff->is_closed ? HANDOFF_CLOSED : HANDOFF_WOULD_WAIT;
    pthread_mutex_unlock(&handoff->lock);
    return status;
}

HandoffStatus handoff_put(Handoff *handoff, Buffer *block, bool may_wait)
{
    pthread_mutex_lock(&handoff->lock);
    while (handoff->is_closed || handoff->tail - handoff->head == HANDOFF_DEPTH) {
        if (handoff->is_closed || !may_wait)
            return give_up(handoff);
        pthread_cond_wait(&handoff->changed, &handoff->lock);
    }
    return exchange(handoff, &handoff->tail, block);
}

HandoffStatus handoff_take(Handoff *handoff, Buffer *block, bool may_wait)
{
    block->size = 0;
    pthread_mutex_lock(&handoff->lock);
    while (handoff->head == handoff->tail) {
        if (handoff->is_closed || !may_wait)
            return give_up(handoff);
        pthread_cond_wait(&handoff->changed, &handoff->lock);
    }
    return exchange(handoff, &handoff->head, block);
}

void handoff_close(Handoff *handoff)
{
    pthread_mutex_lock(&handoff->lock);
    handoff->is_closed = true;
    pthread_cond_broadcast(&handoff->changed);
    pthread_mutex_unlock(&handoff->lock);
}

bool handoff_is_closed(Handoff *handoff)
{
    pthread_mutex_lock(&handoff->lock);
    return give_up(handoff) == HANDOFF_CLOSED;
}

void handoff_free(Handoff *handoff)
{
    for (size_t i = 0; i < HANDOFF_DEPTH; i++)
        buffer_free(&handoff->blocks[i]);
    pthread_cond_destroy(&handoff->changed);
    pthread_mutex_destroy(&handoff->lock);
}
