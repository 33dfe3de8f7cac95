/* Holds a report to its checks. */
#pragma once

#include "report/check/watch.h"

/* Refuses checks that the summary's windows are too long to judge, naming the -i that would do. */
MUST_CHECK bool checks_admit(const Report *report, Error *error);
/* Fills in the report's results and verdict. The watch has seen every window. */
void checks_judge(Report *report, Watch *watch);
