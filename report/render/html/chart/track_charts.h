/* The charts that any track can have, whether it runs over time, levels of load or whole runs.
 * `before` is the baseline's track, or a zeroed one. */
#pragma once

#include "report/render/html/chart/chart.h"

/* The mean stands in where percentiles cannot be known. */
Chart chart_of_percentiles(Html *html, Track now, Track before);
/* Successes and failures a second, stacked or as lines. */
Chart chart_of_throughput(Html *html, Track now, Track before, Mark mark);
Chart chart_of_errors(Html *html, Track now, Track before);
