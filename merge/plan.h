/* Works out, from the headers alone, what the merged summary will be. */
#pragma once

#include "merge/part.h"
#include "merge/settings.h"

typedef struct {
    SummaryHeader header;
    TimeRange keep;
} MergePlan;

/* Sets the parts' shifts and takes their workers, which the caller frees, also after a failure.
 * Prints the warnings. */
MUST_CHECK bool plan_merge(MergePlan *plan, PartList *parts, const MergeSettings *settings,
                           Error *error);
