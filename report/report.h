/* A report: every figure that a renderer may show, worked out before anything is printed.
 * Labels, codes, messages, hosts, notes and findings are or hold users' text. */
#pragma once

#include "report/capacity.h"
#include "report/failures.h"
#include "report/fleet.h"
#include "report/order.h"
#include "report/series.h"

typedef struct {
    Span span;         /* of the selected samples; empty if none is dated */
    TimeRange windows; /* from the first selected window to the last; zero if none is dated */
    int64_t runtime_us;
    int64_t interval_us;
    Metric metric;
    uint64_t samples; /* the requests of ALL */
    uint64_t threads;
    uint64_t workers; /* those that ran in the selected windows */
    uint64_t skipped_rows;
    SummaryTrailer trailer; /* skipped rows by cause, and whether the run is incomplete */
} Overview;

/* How late a replay's requests started. */
typedef struct {
    uint64_t samples; /* 0 if the results are not a replay's */
    double median_ms, p99_ms, max_ms;
} StartDelay;

/* What a reader must know to trust the figures. Every report shows them all. */
typedef struct {
    bool is_warning;
    Text text; /* a sentence without a capital or a full stop */
} Note;

typedef LIST(Note) NoteList;

/* A label in the baseline and now. One of the rows is null if the label came or went. */
typedef struct {
    Text label;
    const Row *before, *now;
} Pairing;

typedef LIST(Pairing) PairingList;

typedef struct Report Report;

struct Report {
    const ReportSettings *settings;
    const char *name; /* of the summary */
    Overview overview;
    RowSet rows;
    RowList shown; /* the label rows that --sort and --top leave, in their order */
    StartDelay start_delay;
    NoteList notes;
    Fleet fleet;
    FailureList failures; /* with SECTION_ERRORS: the most frequent first */
    Series series;        /* with SECTION_CHART */
    Capacity capacity;    /* with SECTION_BY_THREADS */
    CheckResultList checks;
    Verdict verdict;      /* the worst of the checks */
    Report *baseline;     /* null without --baseline; it has a series if this report has */
    PairingList pairings; /* the shown labels, then those that went, then ALL */
    Meter *meter;         /* for cell_distribution and curve_measure */

    /* What it was made from. Renderers have no need of these. */
    Feed *feed;
    ReportSettings *baseline_settings;
    Period period;
    Survey survey;
    Grouping grouping;
    CellSet cells;
};

/* `settings` and `path` must outlive the report. report_free is needed from here on. */
MUST_CHECK bool report_build(Report *report, const ReportSettings *settings, const char *path,
                             Error *error);
/* Safe on a zeroed Report. */
void report_free(Report *report);
