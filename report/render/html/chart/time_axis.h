/* A run's series along an axis of time, on which the silences between appended runs shrink. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/report.h"

/* ALL over time, with the selected period shaded. Zeroed if no sample is dated. */
Track time_track(Html *html, const Report *report);
/* The baseline's, moved to the start of this run and cut at its end. Zeroed if there is none. */
Track time_track_of_baseline(Html *html, const Report *report);
/* A label's, on the axis of `all`. Zeroed if that is, or if the series lacks the label. */
Track time_track_of_label(Html *html, const Series *series, Track all, const Row *label);
