/* The k-way merge: the windows of several summaries as those of one, perhaps longer ones. It holds
 * one window of each input. */
#pragma once

#include "common/summary/reader.h"
#include "common/summary/timeline.h"

typedef struct {
    SummaryReader *reader; /* past its header; it stays the caller's */
    int64_t interval_us;   /* divides that of the merge */
    int64_t shift_us;      /* added to its times: whole windows of the merge */
} MergeInput;

typedef struct SummaryMerge SummaryMerge;

/* Dated windows that start outside `keep`, once shifted, are read and dropped. */
SummaryMerge *summary_merge_new(const MergeInput *inputs, size_t count, int64_t interval_us,
                                TimeRange keep);
void summary_merge_free(SummaryMerge *merge);

/* The next window, valid until the next call; null once every trailer has been checked. */
MUST_CHECK bool summary_merge_next(SummaryMerge *merge, const Window **window, Error *error);

/* Does to a header what the merge does to the windows of its summary. */
void summary_header_move(SummaryHeader *header, int64_t interval_us, int64_t shift_us);
