/* Holds one cell to a limit, or to its baseline, and says what was found. */
#pragma once

#include "report/check/side.h"
#include "report/check/watch.h"

typedef struct {
    Side now, before;
    Watch *watch;
    Buffer finding; /* of the result that is being worked out */
} Judge;

typedef struct {
    Verdict verdict;
    double value;
} Outcome;

#define OUTCOME_NO_DATA ((Outcome){VERDICT_FAIL, NAN})

/* The worse of the ways to look at it. `old` is null unless the check is on a change. */
Outcome weigh_cell(Judge *judge, const Check *check, const Cell *old, const Cell *cell);
/* Appends it to the finding, with the check's unit. */
void judge_say_value(Judge *judge, const Check *check, double value);
