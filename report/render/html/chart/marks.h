/* Values as SVG paths, on a canvas that stretches to any size while its strokes do not. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/render/html/chart/scale.h"

enum { CANVAS_WIDTH = 2000, CANVAS_HEIGHT = 500 };

typedef enum {
    MARK_LINE,
    MARK_DASHES, /* the baseline's */
    MARK_AREA,   /* stands on the areas before it */
} Mark;

typedef struct {
    Text name;
    Mark mark;
    const char *colour;
    Unit unit;
    Axis *axis;
    const double *values; /* one for each stop; NAN for none */
} Plot;

/* `attributes` place it in the SVG around it, which it otherwise fills. */
void canvas_open(Html *html, const char *attributes);
void canvas_close(Html *html);
/* A closed piece of a path's data, from places between 0 and 1. */
void canvas_box(Html *html, double left, double right, double bottom, double top);

/* Through the middles of the stops. Where they are few, or one stands alone, they get dots. */
void marks_draw_line(Html *html, const Plot *plot, const Scale *scale, bool may_have_dots);
/* From the bottom up to `tops`: bars if the stops are few, else steps. */
void marks_draw_area(Html *html, const Plot *plot, const double *tops, const Scale *scale);
/* A small line without axes, which fills a canvas. */
void marks_draw_spark(Html *html, Track track, Figure figure, const char *colour);
/* Gives the script the values that it shows under the pointer. */
void marks_publish(Html *html, const Plot *plot);
