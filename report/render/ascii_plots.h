/* --histogram and --chart, drawn with block characters. */
#pragma once

#include "report/report.h"

enum { ASCII_CHART_COLUMNS = 72 };

void ascii_draw_histogram(Buffer *page, const Report *report);
void ascii_draw_chart(Buffer *page, const Report *report);
