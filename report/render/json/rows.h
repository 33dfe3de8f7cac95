/* The two objects that recur in the JSON report: a row, and the overview of a run. */
#pragma once

#include "report/render/json/writer.h"

/* What rows show, prepared once. */
typedef struct {
    const Basis *basis;
    JsonColumns figures, window_figures, percentiles;
    bool has_no_codes; /* a trend does not keep them */
} JsonRows;

void json_rows_prepare(JsonRows *form, const ReportSettings *settings);
void json_row(Json *json, const JsonRows *form, const char *key, const Row *row, bool is_of_window);
/* Under the key "summary". */
void json_overview(Json *json, const Overview *overview);
