/* The figures of many runs side by side, in time order. */
#pragma once

#include "common/intern.h"
#include "report/report.h"

typedef struct {
    const char *path; /* of its summary, as it was given */
    Text name;        /* the part of the path that tells it from the others */
    Overview overview;
    NoteList notes;
    RowSet rows; /* their cells hold only the label; see rows_find */
} TrendRun;

typedef struct {
    const ReportSettings *settings;
    LIST(TrendRun) runs;
    LIST(Text) labels;  /* of all runs: what --sort and --top leave, judged by the latest figures */
    size_t label_count; /* before --top */
    InternTable names;
    Arena arena;
} Trend;

/* The settings apply to each summary. trend_free is needed from here on. */
MUST_CHECK bool trend_build(Trend *trend, const ReportSettings *settings, const StringList *paths,
                            Error *error);
void trend_free(Trend *trend);
