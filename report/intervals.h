/* The rows of each window in turn. They are read from the summary again, so memory does not grow
 * with the number of windows. */
#pragma once

#include <stdio.h>

#include "report/report.h"

typedef struct {
    int64_t start_us, end_us;
    uint64_t threads;
    RowSet rows; /* rates are over the window's length */
    bool is_first;
} Interval;

/* Appends the interval to the page. Several threads call it at once, each with its own page. */
typedef void IntervalFormatter(const void *context, const Interval *interval, Buffer *page);

typedef struct {
    const Basis *basis;
    TimeRange range; /* such as the report's `period.range` */
    IntervalFormatter *format;
    const void *context;
} IntervalPlan;

/* Writes the dated windows with samples in the range, in order. `has_any` may be null. Needs
 * SECTION_INTERVALS or `saves_summaries`. */
MUST_CHECK bool intervals_write(const Report *report, const IntervalPlan *plan, FILE *out,
                                bool *has_any, Error *error);
