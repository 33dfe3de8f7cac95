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

enum { USUAL_CODE_SIZE = 3 };

/* What every cell adds to comes first, and takes few cache lines. */
typedef struct {
    bool has_span;
    char usual_code[USUAL_CODE_SIZE]; /* the first of that size; counted apart from `codes` */
    uint64_t usual_count;
    Span span;
    Total totals[TOTAL_KINDS];
    TimesSum succeeded, failed;
    KeyCountsSum codes, failures;
} CellSum;

void times_sum_add(TimesSum *sum, const Times *times, BinCounter *counter);
/* The histogram of the result is in `arena`. */
Times times_sum_result(const TimesSum *sum, BinCounter *counter, Arena *arena);
void times_sum_clear(TimesSum *sum);
void times_sum_free(TimesSum *sum);

/* The label is the caller's business. */
void cell_sum_add(CellSum *sum, const Cell *cell, BinCounter *counter);
/* For thousands of sums: fetches what adding the cell will touch. First the sum itself, and once
 * that has come, what it points to. */
void cell_sum_prefetch(const CellSum *sum, const Cell *cell);
void cell_sum_prefetch_parts(const CellSum *sum, const Cell *cell);
/* Likewise, what cell_sum_result will read. */
void cell_sum_prefetch_result(const CellSum *sum);
/* A cell without a label, whose parts are in `arena`. */
Cell cell_sum_result(const CellSum *sum, BinCounter *counter, Arena *arena);
/* Empties it, but keeps its memory. */
void cell_sum_clear(CellSum *sum);
void cell_sum_free(CellSum *sum);
