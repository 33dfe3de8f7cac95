/* The rows of each window in turn. They are read from the summary again, so memory does not grow
 * with the number of windows. */
#pragma once

#include "report/report.h"

typedef struct {
    int64_t start_us, end_us;
    uint64_t threads;
    RowSet rows; /* rates are over the window's length */
} Interval;

/* The interval lasts for the call. */
typedef void IntervalVisitor(void *context, const Interval *interval);

/* Shows the dated windows with samples in `range`, such as the report's `period.range`. Needs
 * SECTION_INTERVALS or `saves_summaries`. */
MUST_CHECK bool intervals_visit(const Report *report, const Basis *basis, TimeRange range,
                                IntervalVisitor *visit, void *context, Error *error);
