/* The rates of the most frequent response codes over time. */
#pragma once

#include "report/render/html/chart/chart.h"

/* It has no plots if the results have no codes. */
Chart chart_of_codes(Html *html, Track track);
