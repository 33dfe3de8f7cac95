/* Merges the windows of any number of parts. Many are merged in groups, on all cores, into
 * temporary summaries, and those again, which bounds both open files and memory. */
#pragma once

#include <stdio.h>

#include "merge/plan.h"

typedef struct {
    size_t threads;
    size_t fan_in; /* the most parts that one thread merges at once: at least 1 */
} TreeLimits;

/* What the cores (`jobs`, or all if that is 0) and the limit on open files allow. */
TreeLimits tree_limits(size_t jobs);

/* With `may_stop`, Ctrl-C ends the summary early, marked as incomplete. */
MUST_CHECK bool tree_merge(const PartList *parts, const MergePlan *plan, TreeLimits limits,
                           bool may_stop, FILE *out, const char *out_name, Error *error);
