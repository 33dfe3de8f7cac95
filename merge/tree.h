/* Merges the windows of any number of parts. Many are merged in groups, on all cores, into
 * temporary summaries, and those again, which bounds both open files and memory. */
#pragma once

#include <stdio.h>

#include "merge/limits.h"
#include "merge/plan.h"

/* With `may_stop`, Ctrl-C ends the summary early, marked as incomplete. */
MUST_CHECK bool tree_merge(const PartList *parts, const MergePlan *plan, MergeLimits limits,
                           bool may_stop, FILE *out, const char *out_name, Error *error);
