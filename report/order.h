/* The order of a report's rows: --sort and --top. */
#pragma once

#include "report/settings.h"

/* Free `items`. */
typedef LIST(const Row *) RowList;

/* By label, or by a figure with the largest first and blanks last; then cut to `top` rows, unless
 * that is 0. A cut without an order keeps the busiest labels. */
void rows_arrange(RowList *rows, const Basis *basis, SortOrder order, size_t top);
