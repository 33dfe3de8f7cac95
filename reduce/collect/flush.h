/* Moves a thread's tallies to the shared store, as windows of cells. */
#pragma once

#include "reduce/collect/store.h"
#include "reduce/collect/tally.h"

typedef struct {
    uint64_t key;
    const TallyEntry *entry;
} TallyOrder;

typedef LIST(TallyOrder) TallyOrderList;

/* A thread's working memory for that; zeroed at first. */
typedef struct {
    TallyOrderList order, spare;
    LIST(Cell) cells;
    Arena arena;
    BinCounter *counter;
    StoreScratch store;
} Flusher;

/* Leaves the table empty. */
MUST_CHECK bool flush_tallies(Flusher *flusher, TallyTable *table, LabelTable *labels,
                              WindowStore *store, Error *error);
void flusher_free(Flusher *flusher);
