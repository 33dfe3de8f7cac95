/* What a check looks at: which rows, and which of their samples. */
#pragma once

#include "report/check/check.h"
#include "report/rows.h"

/* Places in a CellSet from `first` up to `end`. The place after the last label is ALL. */
typedef struct {
    size_t first, end;
} Targets;

/* None if the check's label is not there. */
Targets check_targets(const Check *check, const CellSet *cells);
const Cell *target_cell(const CellSet *cells, size_t place);
/* The label that a mistyped one most likely meant, or null. */
const Cell *target_find_alike(const CellSet *cells, Text label);

/* A check on a time must hold for the successes alone and with the failures, so that neither
 * timeouts nor quick failures can hide from it. */
typedef enum { WAY_SUCCESSES, WAY_WITH_FAILURES, WAY_COUNT } Way;

/* One way of looking at a cell. */
typedef struct {
    Basis basis;
    Cell cell;
} View;

View check_view(const Check *check, const Basis *basis, const Cell *cell, Way way);
/* 1 where both ways give the same. */
Way check_way_count(const Check *check, const Cell *cell);
double check_measure(const Check *check, Meter *meter, const Basis *basis, const Cell *cell,
                     int64_t runtime_us, Way way);
