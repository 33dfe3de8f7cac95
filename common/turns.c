#include "common/turns.h"

static bool has_come(Turns *turns, size_t number)
{
    return atomic_load_explicit(&turns->current, memory_order_acquire) == number;
}

void turns_wait(Turns *turns, size_t number)
{
    /* The wait is usually shorter than falling asleep and waking would take. */
    enum { SPINS = 50000 };
    for (unsigned spin = 0; spin < SPINS; spin++) {
        if (has_come(turns, number))
            return;
    }
    pthread_mutex_lock(&turns->lock);
    while (!has_come(turns, number))
        pthread_cond_wait(&turns->passed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

void turns_pass(Turns *turns)
{
    pthread_mutex_lock(&turns->lock);
    atomic_fetch_add_explicit(&turns->current, 1, memory_order_release);
    pthread_cond_broadcast(&turns->passed);
    pthread_mutex_unlock(&turns->lock);
}
