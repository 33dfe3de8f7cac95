/* Judges a check that ends in "for DURATION", by the longest breach that the watch has seen. */
#pragma once

#include "report/check/weigh.h"

/* `place` is the cell's among the check's targets. */
Outcome sustained_judge(Judge *judge, const Check *check, const Cell *cell, size_t place);
