#include "common/read_ahead.h"

#include <pthread.h>

#include "common/memory.h"

struct ReadAhead {
    ReadAheadFill *fill;
    void *context;
    size_t slot_count;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t filled, taken, given_back;
    bool is_stopping;
};

static void *fill_slots(void *argument)
{
    ReadAhead *ahead = argument;
    pthread_mutex_lock(&ahead->lock);
    for (bool has_more = true; has_more && !ahead->is_stopping;) {
        if (ahead->filled - ahead->given_back == ahead->slot_count) {
            pthread_cond_wait(&ahead->changed, &ahead->lock);
            continue;
        }
        const size_t slot = ahead->filled % ahead->slot_count;
        pthread_mutex_unlock(&ahead->lock);
        has_more = ahead->fill(ahead->context, slot);
        pthread_mutex_lock(&ahead->lock);
        ahead->filled++;
        pthread_cond_signal(&ahead->changed);
    }
    pthread_mutex_unlock(&ahead->lock);
    return NULL;
}

ReadAhead *read_ahead_start(size_t slot_count, ReadAheadFill *fill, void *context)
{
    ReadAhead *ahead = NEW(ReadAhead);
    *ahead = (ReadAhead){fill, context, slot_count, .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&ahead->thread, NULL, fill_slots, ahead) == 0)
        return ahead;
    free(ahead);
    return NULL;
}

size_t read_ahead_take(ReadAhead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->given_back = ahead->taken;
    pthread_cond_signal(&ahead->changed);
    while (ahead->filled == ahead->taken)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    const size_t slot = ahead->taken++ % ahead->slot_count;
    pthread_mutex_unlock(&ahead->lock);
    return slot;
}

void read_ahead_free(ReadAhead *ahead)
{
    if (!ahead)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->is_stopping = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    free(ahead);
}
