/* How much of the machine a merge may take. */
#pragma once

#include "common/base.h"

/* The most parts that one thread merges at once. Each takes a small buffer. */
enum { FAN_IN = 256 };

typedef struct {
    size_t threads;
    size_t open_files; /* the most inputs that one thread may open: at least 1 */
} MergeLimits;

/* What the cores (`jobs`, or all if that is 0) and the limit on open files allow. */
MergeLimits limits_of_machine(size_t jobs);
