/* The charts of how one row's times are spread. Neither has plots if the times are not known. */
#pragma once

#include "report/render/html/chart/chart.h"

/* The percentiles out to the slowest request. `before` is the baseline's row, or null. */
Chart chart_of_tail(Html *html, Meter *meter, const Row *now, const Row *before);
Chart chart_of_histogram(Html *html, Meter *meter, const Row *row);
