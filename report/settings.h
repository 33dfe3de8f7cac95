/* What the user asks of a report. */
#pragma once

#include "common/label_rules.h"
#include "report/check/check.h"
#include "report/row.h"

typedef enum {
    MOMENT_NONE,
    MOMENT_AFTER_START,
    MOMENT_BEFORE_END,
    MOMENT_INSTANT,
} MomentKind;

typedef struct {
    MomentKind kind;
    int64_t us;
} Moment;

#define RUN_LAST UINT32_MAX

/* Which samples a report covers. Zero means all. */
typedef struct {
    uint32_t run; /* from 1, or RUN_LAST */
    Moment from, to;
    uint32_t threads;
    int64_t interval_us;
    bool whole_windows;
    LabelFilter labels;
    bool no_subresults;
} Selection;

/* The parts that a report has only on request. Each has a flag of the same name. */
typedef enum {
    SECTION_INTERVALS,
    SECTION_ERRORS,
    SECTION_WORKERS,
    SECTION_HISTOGRAM,
    SECTION_CHART,
    SECTION_BY_THREADS,
    SECTION_COUNT,
} Section;

typedef struct {
    bool is_given;
    bool is_by_label;
    Figure figure;
} SortOrder;

typedef struct {
    Selection selection;
    Basis basis;
    bool sections[SECTION_COUNT];
    bool is_wide;
    SortOrder sort;
    uint32_t top; /* 0 for all rows */
    CheckList checks;
    const char *baseline_path;
    bool saves_summaries; /* -s */
    /* The size of a chart, which the format decides. */
    uint32_t chart_points, chart_labels;
    bool levels_cover_run; /* as charts do, and not only the selected period */
} ReportSettings;
