#include "common/relay.h"

#include <pthread.h>

#include "common/memory.h"

struct Relay {
    RelayFill *fill;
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
    Relay *relay = argument;
    pthread_mutex_lock(&relay->lock);
    for (bool has_more = true; has_more && !relay->is_stopping;) {
        if (relay->filled - relay->given_back == relay->slot_count) {
            pthread_cond_wait(&relay->changed, &relay->lock);
            continue;
        }
        const size_t slot = relay->filled % relay->slot_count;
        pthread_mutex_unlock(&relay->lock);
        has_more = relay->fill(relay->context, slot);
        pthread_mutex_lock(&relay->lock);
        relay->filled++;
        pthread_cond_signal(&relay->changed);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

Relay *relay_start(size_t slot_count, RelayFill *fill, void *context)
{
    Relay *relay = NEW(Relay);
    *relay = (Relay){fill, context, slot_count, .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&relay->thread, NULL, fill_slots, relay) == 0)
        return relay;
    free(relay);
    return NULL;
}

size_t relay_take(Relay *relay)
{
    pthread_mutex_lock(&relay->lock);
    relay->given_back = relay->taken;
    pthread_cond_signal(&relay->changed);
    while (relay->filled == relay->taken)
        pthread_cond_wait(&relay->changed, &relay->lock);
    const size_t slot = relay->taken++ % relay->slot_count;
    pthread_mutex_unlock(&relay->lock);
    return slot;
}

void relay_free(Relay *relay)
{
    if (!relay)
        return;
    pthread_mutex_lock(&relay->lock);
    relay->is_stopping = true;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    pthread_join(relay->thread, NULL);
    free(relay);
}
