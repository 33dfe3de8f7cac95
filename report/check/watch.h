/* Follows the checks that end in "for DURATION" from window to window. */
#pragma once

#include "report/report.h"

/* From the first window that breaks a check to the last before one that keeps it. */
typedef struct {
    int64_t from_us, to_us;
    double worst;
} Breach;

typedef struct Watch Watch;

Watch *watch_new(const Report *report);
void watch_free(Watch *watch);

/* The windows of the period, in ascending time. */
void watch_add(Watch *watch, int64_t window_start_us, const CellSet *cells);
/* After the last window: the longest breach of a check at one of its targets; zero if none. */
Breach watch_longest(Watch *watch, size_t check_index, size_t place);
/* The failures of that target in all the windows, so without the undated ones. */
uint64_t watch_failures(const Watch *watch, size_t check_index, size_t place);
