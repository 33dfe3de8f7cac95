/* Tables of figures, which stop at a limit and then say so. Most rows of a long one are folded
 * away, so that the charts stay within reach; the script unfolds them into a box that scrolls. */
#pragma once

#include "report/render/html/document.h"
#include "report/render/tables.h"

typedef struct {
    Html *html;
    size_t size_limit; /* of the page, from which on no more rows are taken */
    size_t row_count;
    size_t head_at, rows_at, fold_at; /* in the page: the table, its first row, its first to fold */
    Text folded_rows;
} Grid;

typedef enum {
    GRID_PLAIN,
    GRID_OF_LABELS, /* the filter looks at its first column */
} GridKind;

/* Titles come next, then rows, then perhaps a total. The caller writes the cells' contents. */
Grid grid_open(Html *html, GridKind kind, size_t size_limit);
void grid_title(Grid *grid, const char *title, bool is_words);
void grid_figure_titles(Grid *grid, const Columns *columns);
/* False, and no row begins, if the table is full. */
MUST_CHECK bool grid_row(Grid *grid);
/* A last row that stays in place. */
void grid_total(Grid *grid);
void grid_cell(Grid *grid, bool is_words);
void grid_words(Grid *grid, Text text);
/* A cell for each column; failures stand out. They are blank for a null row. */
void grid_figures(Grid *grid, const Row *row, const Columns *columns);
/* A cell with both values and the change. Either row may be null. */
void grid_change(Grid *grid, const Row *before, const Row *now, Figure figure);
/* If there were more than it took, says so, and that `way_out` has them all. */
void grid_close(Grid *grid, size_t wanted_rows, const char *noun, const char *way_out);

/* Draws one of the tables that all formats share, and frees it. */
void grid_of_table(Html *html, GridKind kind, Table table, const char *noun, const char *way_out);

/* Of a table of labels: the counts, then the columns of the other formats, then the maximum. */
Columns grid_columns(const ReportSettings *settings);
