/* The report, or its baseline, as the checks see it: checks on errors count undated failures too.
 */
#pragma once

#include "report/report.h"

typedef struct {
    const Report *report;
    CellSet with_undated_failures;
    WindowSum *sum;
} Side;

Side side_new(const Report *report);
void side_free(Side *side);
const CellSet *side_cells(const Side *side, const Check *check);
