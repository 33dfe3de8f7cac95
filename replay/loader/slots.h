/* One loader's slots and queue: starts each request when it is due and a slot is free, in order of
 * due time, and never early. */
#pragma once

#include "replay/loader/loader.h"
#include "replay/overload.h"

typedef struct {
    const LoaderKind *kind;
    LoaderSetup loader;
    Overload overload;
    bool has_virtual_clock; /* the time is what slots_advance is given, and no clock is read */
    Buffer *results;        /* where result records are appended */
} SlotsSetup;

/* Since the caller last zeroed them. */
typedef struct {
    size_t count;
    bool is_awaited;
} FreshResults;

MUST_CHECK bool slots_open(Slots **slots, const SlotsSetup *setup, Error *error);
/* Queues a copy. */
void slots_accept(Slots *slots, const RequestRecord *request);
/* Finishes, starts and gives up what it can. Returns when to be called again, or NEVER. */
int64_t slots_advance(Slots *slots, int64_t now_ns);
/* When the next request is to start, if it has a slot; else NEVER. */
int64_t slots_next_start_ns(const Slots *slots);
/* To be waited on for reading; -1 if there is none. */
int slots_descriptor(const Slots *slots);
size_t slots_queued(const Slots *slots);
FreshResults *slots_fresh_results(Slots *slots);
/* From now on, what would have to wait for a slot is cancelled. */
void slots_drain(Slots *slots);
void slots_close(Slots *slots);

/* As job_finish, for a job that ended a while ago. */
void job_finish_at(Job *job, int64_t end_ns);
