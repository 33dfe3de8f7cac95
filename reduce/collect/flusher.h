/* A thread's means for making windows of tallies or of pooled rows. Both are sorted by window
 * first, and then a window at a time by cell, which stays in the cache. */
#pragma once

#include "reduce/collect/draft.h"
#include "reduce/collect/labels.h"
#include "reduce/collect/order.h"

/* Set the first two and zero the rest. */
typedef struct {
    LabelTable *labels;
    WindowStore *store;
    LabelOrder order;
    Sorter sorter;
    PlaceList by_window, by_cell, by_outcome;
    LIST(uint64_t) times_us;
    WindowDraft draft;
    uint64_t cells_made; /* since the caller last zeroed it */
} Flusher;

/* How far ahead to prefetch: in their new order, things lie all over memory. */
enum { PREFETCH_STEP = 4 };

/* From the cell_number of a label's id to that of its rank. */
static inline uint32_t flusher_rank_cell(const Flusher *flusher, uint32_t cell)
{
    return cell_number(flusher->order.ranks.items[cell / 2], cell % 2);
}

/* Of a place in `by_cell`. */
static inline Text flusher_label_at(const Flusher *flusher, const Place *place)
{
    const Text *label = &flusher->order.texts.items[place->key / 2];
    if (place->key / 2 + 2 * PREFETCH_STEP < flusher->order.texts.count)
        __builtin_prefetch(label[2 * PREFETCH_STEP].data);
    return *label;
}

/* Gives the draft to the store. */
MUST_CHECK bool flusher_finish_window(Flusher *flusher, Times start_delay, Error *error);
void flusher_free(Flusher *flusher);
