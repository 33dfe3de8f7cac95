/* What surrounds the marks of every chart: its title, legend, grid and axes.
 *
 * The SVG has no viewBox, and places across it are percentages. So it fits any width without CSS,
 * and its text keeps its size. */
#pragma once

#include "report/render/html/chart/axis.h"

/* Charts between these two stand two to a row, where there is room. */
void frame_pairs_open(Html *html);
void frame_pairs_close(Html *html);

/* In this order: the title, any entries of the legend, the plot, its rules and marks, the end. */
void frame_open(Html *html, const char *title, const char *subtitle);
/* `sample` is SVG that fills 16 by 10 pixels. */
void frame_legend_entry(Html *html, const char *sample, Text name);
/* Leaves an SVG open whose whole area is the plot's. The axis must be published. */
void frame_plot_open(Html *html, const char *title, const Axis *axis, bool is_tall);
/* A horizontal line, at a place from 0 at the bottom to 1. */
void frame_rule(Html *html, double at, const char *name);
void frame_close(Html *html, const Axis *axis);
