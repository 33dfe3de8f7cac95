/* The kinds of value that only ts-report's options take. */
#pragma once

#include "common/options.h"

OptionParser option_percentiles; /* PercentileList, from "50,90,99.9" */
OptionParser option_moment;      /* Moment */
OptionParser option_run;         /* uint32_t, or RUN_LAST */
OptionParser option_sort;        /* SortOrder */
OptionParser option_apdex;       /* ApdexLimits, from "500ms,1500ms" */
OptionParser option_check;       /* CheckList */
OptionParser option_checks_file; /* CheckList */
