/* From the page of a trend to the pages of its runs. */
#pragma once

#include "report/render/html/document.h"
#include "report/trend.h"

/* For each run, the address of the report.html beside its summary, which results.mk writes. It is
 * empty unless the run has a folder to itself. All is in the page's arena. */
const Text *run_links_find(Html *html, const Trend *trend);
/* The run's name, as a link unless that is empty. */
void run_link_write(Html *html, const TrendRun *run, Text link);
