/* The load generators, if there are several or --workers asks for them. */
#include "report/render/html/grid.h"
#include "report/render/html/section/sections.h"

void section_workers(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    if (report->fleet.count < 2 && !report->settings->sections[SECTION_WORKERS])
        return;
    html_section_open(html, "workers", "Workers");
    grid_of_table(html, GRID_PLAIN, table_of_workers(report), "workers", "--workers --format csv");
    html_column_close(html);
}
