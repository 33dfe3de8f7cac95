/* The second pass over a summary, for what needs each window: the series, the levels of load and
 * the checks on sustained breaches. */
#pragma once

#include "report/check/watch.h"

bool over_time_is_needed(const ReportSettings *settings);
/* Fills in the report's series and capacity, and feeds the watch. */
MUST_CHECK bool over_time_measure(Report *report, Watch *watch, Error *error);
