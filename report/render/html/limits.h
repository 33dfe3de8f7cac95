/* What keeps a page under 5 MB, whatever the number of labels and the length of their names. Each
 * part that reaches its limit says what it left out. */
#pragma once

#include "common/base.h"

enum {
    CHART_POINT_LIMIT = 400,
    CHART_LABEL_LIMIT = 40, /* labels with charts of their own */
    TABLE_ROW_LIMIT = 1000,
};

/* A page has at most two tables of labels, four other tables and one list of details. */
#define LABEL_TABLE_SIZE_LIMIT (700 * KIB)
#define TABLE_SIZE_LIMIT (200 * KIB)
#define DETAILS_SIZE_LIMIT (1600 * KIB)
/* Of the table of runs in each label's details on the page of a trend. */
#define HISTORY_SIZE_LIMIT (16 * KIB)
