/* What the sections of a trend's page share. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/render/html/grid.h"

#define TREND_WAY_OUT "--trend --format csv"

typedef struct {
    const Trend *trend;
    const TrendRun *runs; /* the latest, which have room in the charts */
    size_t run_count;
    const Text *links; /* for all of the trend's runs */
    Track all;
    Columns columns;
} TrendPage;

/* Percentiles, throughput and errors across the runs. */
void trend_draw_charts(Html *html, Track track, bool is_tall);
/* As a cell, with its link. */
void trend_write_run_name(Grid *grid, const TrendPage *page, const TrendRun *run);
