/* How much of the machine a merge may take. */
#pragma once

#include "merge/part.h"

typedef struct {
    size_t threads;
    size_t open_files; /* the most inputs that one thread may open: at least 1 */
    size_t fan_in;     /* the most parts of which it may hold a window: at least 2 */
} MergeLimits;

/* What the cores (`jobs`, or all if that is 0) and the limit on open files allow. */
MergeLimits limits_of_machine(size_t jobs);

/* Narrows them for parts with large windows. The parts must still have their workers. */
MergeLimits limits_for_parts(const PartList *parts, MergeLimits limits);
