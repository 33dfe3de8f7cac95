/* The run over time, for charts: a bounded number of points, each of one or more whole windows. */
#pragma once

#include "report/period.h"
#include "report/rows.h"
#include "report/spread.h"

typedef struct {
    int64_t start_us, end_us; /* a step apart, but cut to the first and last window of a run */
    bool follows_gap;         /* a silence between runs, which has no points, lies before it */
    bool is_partial;          /* the run began or ended well inside it, so its rates are low */
    bool is_selected;         /* it overlaps the period of the report's figures */
    uint64_t threads;         /* the highest count */
    Row all;                  /* in a pause it has no requests, and its times are NAN */
    Row *labels;              /* one for each of the series' labels; likewise */
    uint64_t *band_counts;    /* of ALL's times */
} Point;

typedef struct {
    int64_t step_us; /* a multiple of the window length */
    Point *points;   /* ascending; they cover the whole run, not only the selected period */
    size_t point_count;
    const Row **labels; /* the report's rows of the labels that have rows in each point */
    size_t label_count;
    Bands bands; /* for a heat map */
} Series;

/* Where a report's row stands among the series' labels; `label_count` if it is not there. */
static inline size_t series_place(const Series *series, const Row *label)
{
    size_t place = 0;
    while (place < series->label_count && series->labels[place] != label)
        place++;
    return place;
}

typedef struct SeriesBuilder SeriesBuilder;

typedef struct {
    const Feed *feed;
    const RunList *runs;
    TimeRange scope, selected;
    size_t point_limit;
    const Row **labels; /* must outlive the series */
    size_t label_count;
} SeriesPlan;

/* The series is built in the meter's arena. */
SeriesBuilder *series_begin(Meter *meter, const Basis *basis, const SeriesPlan *plan);
/* In ascending time. */
void series_add(SeriesBuilder *builder, int64_t window_start_us, const CellSet *cells);
/* Frees the builder. */
Series series_finish(SeriesBuilder *builder);
