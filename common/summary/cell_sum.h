/* Adding up cells: the one way in which samples are combined, by ts-reduce's threads, by ts-merge
 * and by ts-report. The result does not depend on their order or grouping. Counts and sums
 * saturate. */
#pragma once

#include "common/summary/model.h"

/* Each of these is zeroed when empty, and copies what it keeps. */
typedef struct {
    Times times; /* but for the histogram */
    HistogramSum histogram;
} TimesSum;

typedef struct {
    LIST(KeyCount) keys; /* in order */
    uint64_t other;
    Buffer texts; /* of the keys */
} KeyCountsSum;

typedef struct {
    bool has_span;
    Span span;
    TimesSum succeeded, failed;
    KeyCountsSum codes, failures;
    Total totals[TOTAL_KINDS];
} CellSum;

void times_sum_add(TimesSum *sum, const Times *times, BinCounter *counter);
/* The histogram of the result is in `arena`. */
Times times_sum_result(const TimesSum *sum, BinCounter *counter, Arena *arena);
void times_sum_clear(TimesSum *sum);
void times_sum_free(TimesSum *sum);

/* The label is the caller's business. */
void cell_sum_add(CellSum *sum, const Cell *cell, BinCounter *counter);
/* A cell without a label, whose parts are in `arena`. */
Cell cell_sum_result(const CellSum *sum, BinCounter *counter, Arena *arena);
/* Empties it, but keeps its memory. */
void cell_sum_clear(CellSum *sum);
void cell_sum_free(CellSum *sum);
