/* The k-way merge: the windows of several summaries as those of one, perhaps longer ones. An
 * input's window is decoded only when its turn comes, so many inputs take little more memory than
 * one. */
#pragma once

#include "common/summary/reader.h"
#include "common/summary/timeline.h"

typedef struct {
    SummaryReader *reader; /* past its header; it stays the caller's */
    int64_t interval_us;   /* divides that of the merge */
    int64_t shift_us;      /* added to its times: whole windows of the merge */
    bool reads_ahead;      /* on a thread of its own */
} MergeInput;

typedef struct SummaryMerge SummaryMerge;

/* Dated windows that start outside `keep`, once shifted, are read and dropped. */
SummaryMerge *summary_merge_new(const MergeInput *inputs, size_t count, int64_t interval_us,
                                TimeRange keep);
void summary_merge_free(SummaryMerge *merge);

/* The next window, valid until the next call; null once every trailer has been checked. */
MUST_CHECK bool summary_merge_next(SummaryMerge *merge, const Window **window, Error *error);
/* The bytes of all inputs that have been read. */
uint64_t summary_merge_position(const SummaryMerge *merge);

/* Does to a header what the merge does to the windows of its summary. */
void summary_header_move(SummaryHeader *header, int64_t interval_us, int64_t shift_us);
