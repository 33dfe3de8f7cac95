/* Interleaves any number of traces by time. Each is taken in its own order, so the result has about
 * the disorder that they have. Traces that count from their own start begin with the earliest of
 * those that have dates. */
#pragma once

#include "replay/trace/order.h"

typedef struct Merge Merge;

typedef struct {
    bool has_dates; /* so that times count from 1970 */
    bool has_offsets;
    bool is_nearly_ordered;
    bool is_piped;    /* so that it cannot be read again */
    int64_t start_ns; /* where the traces without dates begin */
} MergeFacts;

/* `settings` and `tally` must outlive the Merge. Close it even on failure. */
MUST_CHECK bool merge_open(Merge **merge, const TraceSettings *settings, Tally *tally,
                           Error *error);
MergeFacts merge_facts(const Merge *merge);
/* Adds requests until the window is full, which is TRACE_ENTRY, or something else stops it. */
TraceStep merge_fill(Merge *merge, Order *order, Error *error);
/* Safe on null. */
void merge_close(Merge *merge);
