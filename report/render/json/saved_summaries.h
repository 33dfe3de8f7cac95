/* -s: the two files that the Ruby scripts of jmeter-distributed-reporter write for charts. */
#pragma once

#include "report/report.h"

/* Writes intervals_summary.json and peak_summary.json into the current folder. */
MUST_CHECK bool saved_summaries_write(const Report *report, Error *error);
