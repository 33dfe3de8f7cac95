/* A thread that fills a ring of slots, in order, a little ahead of the thread that uses them. */
#pragma once

#include "common/base.h"

/* False if that slot is the last. */
typedef bool ReadAheadFill(void *context, size_t slot);

typedef struct ReadAhead ReadAhead;

/* Null if no thread can be had. */
ReadAhead *read_ahead_start(size_t slot_count, ReadAheadFill *fill, void *context);
/* Gives back the slot that was taken before, and waits for the next, which must exist. */
size_t read_ahead_take(ReadAhead *ahead);
/* Waits for a fill that has begun. Safe on null. */
void read_ahead_free(ReadAhead *ahead);
