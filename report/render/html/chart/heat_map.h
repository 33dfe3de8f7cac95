/* How many requests took how long, at each point of a series. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/series.h"

/* `axis` has a stop for each point. Draws nothing if the times are not known. */
void heat_map_draw(Html *html, const Series *series, Axis *axis);
