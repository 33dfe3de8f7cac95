/* The page of --trend: many runs in time order, with links to their own pages. */
#pragma once

#include <stdio.h>

#include "report/trend.h"

void trend_page_write(const Trend *trend, FILE *out);
