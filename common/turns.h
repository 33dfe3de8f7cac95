/* Threads that work on numbered jobs at once, but do one step of each in order. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/base.h"

typedef struct {
    atomic_size_t current;
    pthread_mutex_t lock;
    pthread_cond_t passed;
} Turns;

#define TURNS_INIT                                                            \
    {                                                                         \
        .lock = PTHREAD_MUTEX_INITIALIZER, .passed = PTHREAD_COND_INITIALIZER \
    }

/* Returns once the turns before `number` have been passed. Each number must be taken. */
void turns_wait(Turns *turns, size_t number);
void turns_pass(Turns *turns);
