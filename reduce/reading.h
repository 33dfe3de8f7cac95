/* The reading of one input, which its owner and any helpers share. */
#pragma once

#include <pthread.h>

#include "common/progress.h"
#include "reduce/threads/crew.h"

typedef struct {
    const ReduceSettings *settings;
    Crew *crew;
    Collector *collector; /* the owner's */
    Progress *progress;

    Source *source;
    Input *input;
    const char *name;
    Text head;     /* its first bytes, until it is first read from */
    bool is_short; /* they are all of it */
    uint64_t *source_bytes_shown;

    pthread_mutex_t lock;
    WorkerPieceList pieces;
    Findings findings;
    bool was_salvaged;
    bool has_failed;
    size_t failed_block;
    Error error;
} Reading;

/* After Ctrl-C a file is given up, but a pipe is read to its end. */
bool reading_should_stop(const Reading *reading);
/* Shows progress: `bytes` that a thread took from the file, or else the source's position. */
void reading_advance(Reading *reading, bool is_owner, size_t bytes);
/* Takes over what a thread's collector has found about this input. */
void reading_take_from(Reading *reading, Collector *collector);
/* Of several threads' failures, the one that is first in the input stands. */
void reading_fail(Reading *reading, size_t block, const Error *error);
/* Once the helpers have left. */
MUST_CHECK bool reading_succeeded(const Reading *reading, Error *error);
