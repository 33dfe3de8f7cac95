/* A chart of lines and stacked areas, which finds its own scale. */
#pragma once

#include "report/render/html/chart/marks.h"

enum { PLOT_LIMIT = 12 };

typedef enum {
    SCALING_LINEAR,
    SCALING_BY_RANGE, /* logarithmic if the highest value would flatten a line */
    SCALING_LOGARITHMIC,
} Scaling;

typedef struct {
    const char *title, *subtitle;
    bool is_tall;
    bool needs_legend; /* even for a single plot */
    Scaling scaling;
    Plot plots[PLOT_LIMIT]; /* the first gives the axis and the unit */
    size_t plot_count;
} Chart;

/* Each passes over a plot that has no value. */
void chart_add(Chart *chart, Plot plot);
void chart_add_figure(Html *html, Chart *chart, Track track, Figure figure, Mark mark,
                      const char *colour);

/* Draws nothing if it has no plots. */
void chart_draw(Html *html, const Chart *chart);
/* Two to a row, where there is room. */
void charts_draw_in_pairs(Html *html, const Chart *charts, size_t count);
