/* How the times of all requests are spread. */
#include "report/render/html/chart/spread_charts.h"
#include "report/render/html/section/sections.h"

void section_distribution(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    Chart charts[] = {
        chart_of_tail(html, report->meter, &report->rows.all,
                      report->baseline ? &report->baseline->rows.all : NULL),
        chart_of_histogram(html, report->meter, &report->rows.all),
    };
    if (!charts[0].plot_count)
        return;
    charts[0].is_tall = charts[1].is_tall = true;
    html_section_open(html, "distribution", "Distribution");
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
    html_column_close(html);
}
