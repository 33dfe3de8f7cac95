/* Who made the samples that one thread has seen of one input. Which origins are one worker is known
 * only when the input ends: see hosts.h. */
#pragma once

#include "common/intern.h"
#include "common/summary/workers.h"
#include "reduce/collect/tally.h"

enum { ORIGIN_LIMIT = 100000 };

/* A host, or else a thread group whose name may begin with one. */
typedef struct {
    ThreadCount *slots; /* by window; a free one starts at WINDOW_UNDATED */
    size_t slot_mask;
    uint64_t samples, failures, checksum;
    int64_t last_end_us;
    int64_t first_start_us; /* kept only where the thread counts do not show it */
    uint64_t rows_saved;    /* samples less rows, where rows stand for several */
    size_t window_count;
} Origin;

/* Zeroed when empty. */
typedef struct {
    InternTable names; /* 'H' and a host, or 'G' and a group */
    LIST(Origin *) origins;
    Buffer name;
} Roster;

/* An origin's samples as a worker, whose `host` holds the group if the host is not known. */
typedef struct {
    Worker worker;
    bool is_group;
} WorkerPiece;

typedef LIST(WorkerPiece) WorkerPieceList;

/* Null past ORIGIN_LIMIT. Ignores the number that ends a thread's name. */
Origin *roster_find(Roster *roster, Text host, Text thread);
uint64_t roster_rows(const Roster *roster);
/* Appends the origins, and empties the roster. */
void roster_hand_over(Roster *roster, int64_t interval_us, WorkerPieceList *pieces);
void roster_free(Roster *roster);

/* Finds or makes the window's count. */
ThreadCount *origin_find_window(Origin *origin, int64_t window_start_us);

static ALWAYS_INLINE void origin_add_threads(Origin *origin, WindowKey window, int64_t start_us,
                                             uint32_t threads)
{
    ThreadCount *count = &origin->slots[window.hash & origin->slot_mask];
    if (UNLIKELY(count->window_start_us != window.start_us))
        count = origin_find_window(origin, window.start_us);
    if (UNLIKELY(start_us <= count->earliest_start_us || threads > count->highest))
        thread_count_join(count, (ThreadCount){window.start_us, start_us, threads, threads});
}

/* In place of that, for a sample that has no thread count. */
static inline void origin_add_start(Origin *origin, int64_t start_us)
{
    origin->first_start_us = MIN(origin->first_start_us, start_us);
}
