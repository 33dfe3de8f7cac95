/* The failures by label, code and message. */
#include "report/render/html/grid.h"
#include "report/render/html/section/sections.h"

void section_errors(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    html_section_open(html, "errors", "Errors");
    if (report->failures.count)
        grid_of_table(html, GRID_OF_LABELS, table_of_failures(report, NUMBER_BRIEF),
                      "kinds of failure", "--errors --format csv");
    else
        html_put(html, "<p>No request failed.</p>\n");
    html_column_close(html);
}
