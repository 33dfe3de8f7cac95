/* Turns tallies and pooled rows into windows of cells, and moves those to the shared store. Both
 * are sorted by window first, and then a window at a time by cell, which stays in the cache. */
#pragma once

#include "reduce/collect/draft.h"
#include "reduce/collect/labels.h"
#include "reduce/collect/order.h"
#include "reduce/collect/pool.h"
#include "reduce/collect/tally.h"

/* A thread's means for that. Set the first two and zero the rest. */
typedef struct {
    LabelTable *labels;
    WindowStore *store;
    LabelOrder order;
    Sorter sorter;
    PlaceList by_window, by_cell, by_outcome;
    LIST(uint64_t) times_us;
    WindowDraft draft;
    uint64_t cells_made;
} Flusher;

/* Leaves the table empty. */
MUST_CHECK bool flush_tallies(Flusher *flusher, TallyTable *table, Error *error);
MUST_CHECK bool flush_haul(Flusher *flusher, const PoolHaul *haul, Error *error);
void flusher_free(Flusher *flusher);
