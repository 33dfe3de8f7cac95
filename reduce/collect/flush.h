/* Turns tallies and pooled rows into windows of cells, and moves those to the shared store. */
#pragma once

#include "reduce/collect/order.h"
#include "reduce/collect/pool.h"
#include "reduce/collect/store.h"

/* A thread's means for that. Set the first two and zero the rest. */
typedef struct {
    LabelTable *labels;
    WindowStore *store;
    PlaceList order, spare;
    LIST(Text) ranked_labels;
    Buffer times;
    LIST(Cell) cells;
    Arena arena;
    BinCounter *counter;
    StoreScratch scratch;
} Flusher;

/* Leaves the table empty. */
MUST_CHECK bool flush_tallies(Flusher *flusher, TallyTable *table, Error *error);
MUST_CHECK bool flush_haul(Flusher *flusher, const PoolHaul *haul, Error *error);
void flusher_free(Flusher *flusher);
