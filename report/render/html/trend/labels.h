/* The labels of a trend: their latest changes, and the history of each. */
#pragma once

#include "report/render/html/trend/parts.h"

void trend_labels_write(Html *html, const TrendPage *page);
