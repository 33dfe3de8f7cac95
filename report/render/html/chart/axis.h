/* A chart's horizontal axis: the stops at which it has values, and its ticks.
 * Places run from 0 at the left to 1 at the right. */
#pragma once

#include "report/render/html/document.h"

typedef struct {
    double from, to; /* equal if the stop has no width */
    bool follows_gap;
    bool is_partial; /* rates are too low here */
    Text name;       /* shown on hover */
} Stop;

typedef struct {
    double at;
    Text name;
    bool is_minor; /* drawn only where there is room */
} Tick;

/* A stretch to shade, or a line if it has no width. There is none without a name. */
typedef struct {
    double from, to;
    const char *name;
} Highlight;

enum {
    TICK_LIMIT = 24,
    ROOMY_PLOT_PX = 470, /* a plot this wide shows its minor ticks */
};

typedef struct {
    unsigned id;
    Stop *stops; /* from left to right */
    size_t stop_count;
    Tick ticks[TICK_LIMIT];
    size_t tick_count;
    Highlight highlight;
    bool is_published;
} Axis;

/* Rows along an axis: one for each stop, or null. A zeroed track has nothing to draw. */
typedef struct {
    Axis *axis;
    const Row **rows;
} Track;

/* With zeroed stops, in the page's arena. */
Axis *axis_new(Html *html, size_t stop_count);
/* With stops of equal width that fill it. */
Axis *axis_of_slots(Html *html, size_t stop_count);
/* Passes over a tick that would crowd the last, and makes it minor if it would on a phone. */
void axis_add_tick(Axis *axis, double at, Text name);
/* Gives the script the stops, once for all the charts that share them. */
void axis_publish(Html *html, Axis *axis);

/* With null rows. */
Track track_new(Html *html, Axis *axis);
/* One for each stop; NAN where there is none. */
double *track_values(Html *html, Track track, Figure figure);

/* Its name then ends at it, so as not to stick out. */
static inline bool tick_is_at_edge(const Tick *tick)
{
    return tick->at > 0.95;
}

static inline double stop_middle(const Stop *stop)
{
    return (stop->from + stop->to) / 2;
}
