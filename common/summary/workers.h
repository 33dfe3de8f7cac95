/* The workers of a summary, and each one's thread counts over time. */
#pragma once

#include "common/summary/model.h"

/* A worker's threads in one window in which it has samples. */
typedef struct {
    int64_t window_start_us;
    int64_t earliest_start_us; /* of its samples there; it lets pieces of one log join exactly */
    uint32_t starting;         /* allThreads of that sample, the larger on a tie */
    uint32_t highest;
} ThreadCount;

typedef LIST(ThreadCount) ThreadCountList;

/* Folds in more samples of the same worker and window. */
static inline void thread_count_join(ThreadCount *into, ThreadCount more)
{
    if (more.earliest_start_us < into->earliest_start_us ||
        (more.earliest_start_us == into->earliest_start_us && more.starting > into->starting)) {
        into->earliest_start_us = more.earliest_start_us;
        into->starting = more.starting;
    }
    into->highest = MAX(into->highest, more.highest);
}

/* Walks a worker's windows in ascending time. */
typedef struct {
    Text runs, earliest_starts;
    int64_t interval_us;
    uint64_t left_in_run;
    ThreadCount count; /* the current one */
} ThreadCursor;

ThreadCursor thread_cursor(const Worker *worker, int64_t interval_us);
bool thread_cursor_next(ThreadCursor *cursor);
/* Whether the packed counts of a worker from outside are well formed. */
bool worker_threads_are_valid(const Worker *worker, int64_t interval_us);

/* Appends the worker's counts to `counts`. */
void worker_list_threads(const Worker *worker, int64_t interval_us, ThreadCountList *counts);
/* Replaces the worker's counts. They may come in any order and from shorter windows, since they
 * are compacted first. */
void worker_set_threads(Worker *worker, int64_t interval_us, ThreadCountList *counts);

/* The canonical order. */
void workers_sort(WorkerList *workers);
/* --same-worker: the workers are pieces of one log, so those with the same host become one. */
void workers_join_pieces(WorkerList *workers, int64_t interval_us);
/* Moves all workers of `from` to the end of `into`. */
void workers_move(WorkerList *into, WorkerList *from);
void workers_free(WorkerList *workers);

static inline Span workers_span(const WorkerList *workers)
{
    Span span = SPAN_EMPTY;
    for (size_t i = 0; i < workers->count; i++)
        span = span_join(span, workers->items[i].span);
    return span;
}

/* Tells the workers of one summary from those of another, whatever the length of the windows. */
static inline uint64_t workers_checksum(const WorkerList *workers)
{
    uint64_t checksum = 0;
    for (size_t i = 0; i < workers->count; i++)
        checksum += workers->items[i].checksum + workers->items[i].samples;
    return checksum;
}
