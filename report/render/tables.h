/* The tables of a report. The caller frees each with table_free. */
#pragma once

#include "report/number.h"
#include "report/render/table.h"
#include "report/trend.h"

typedef struct {
    Figure items[FIGURE_PERCENTILE + PERCENTILE_COUNT_LIMIT];
    size_t count;
} Columns;

/* Appends it unless it is there. */
void columns_add(Columns *columns, Figure figure);

/* What a table shows, and how. */
typedef struct {
    const Basis *basis;
    Columns columns;
    NumberStyle style;
} Layout;

/* The precise style has every figure; the brief one the usual ones, or more with --wide. */
Layout layout_new(const ReportSettings *settings, NumberStyle style);

/* The shown labels and ALL. */
Table table_of_labels(const Report *report, const Layout *layout);
/* All of a window's labels, and ALL. */
Table table_of_rows(const RowSet *rows, const Layout *layout);
/* The same without any row. */
Table table_of_titles(const Layout *layout);
/* Brief: "84.2 -> 90.1 (+7%)" in one cell. Precise: three cells. */
Table table_of_pairings(const Report *report, const Layout *layout);
Table table_of_failures(const Report *report, NumberStyle style);
Table table_of_workers(const Report *report);
Table table_of_levels(const Report *report, const Layout *layout);
/* A row for each run. */
Table table_of_runs(const Trend *trend);
/* A row for each label in each run, and last those of ALL. */
Table table_of_trend(const Trend *trend, const Layout *layout);
