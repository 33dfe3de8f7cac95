/* Words what a reader must know about a report's samples. */
#pragma once

#include "report/report.h"

/* Needs the overview, the rows, the fleet and the baseline. */
void notes_collect(Report *report);
