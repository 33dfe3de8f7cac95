/* The charts and the remaining figures of each of the busiest labels. */
#include "report/render/html/chart/spread_charts.h"
#include "report/render/html/chart/time_axis.h"
#include "report/render/html/chart/track_charts.h"
#include "report/render/html/details.h"
#include "report/render/html/grid.h"
#include "report/render/html/limits.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"

static void write_figures(Html *html, const Row *row)
{
    Columns columns = {0};
    for (FigureKind kind = FIGURE_MEAN; kind < FIGURE_PERCENTILE; kind++)
        columns_add(&columns, (Figure){kind, 0});
    html_put(html, "<br>");
    Grid grid = grid_open(html, GRID_PLAIN, TABLE_SIZE_LIMIT);
    grid_figure_titles(&grid, &columns);
    if (grid_row(&grid))
        grid_figures(&grid, row, &columns);
    grid_close(&grid, 0, "", "");
}

static void write_label(Html *html, const RunPage *page, size_t number)
{
    const Report *report = page->report;
    const Row *row = report->series.labels[number];
    const Row *before =
        report->baseline ? rows_find(&report->baseline->rows, row->cell->label) : NULL;
    Chart charts[4] = {[2] = chart_of_tail(html, report->meter, row, before),
                       [3] = chart_of_histogram(html, report->meter, row)};
    if (page->time.axis) {
        const Track track = time_track_of_label(html, &report->series, page->time, row);
        const Track old = before ? time_track_of_label(html, &report->baseline->series,
                                                       page->baseline_time, before)
                                 : (Track){0};
        charts[0] = chart_of_percentiles(html, track, old);
        charts[1] = chart_of_throughput(html, track, old, MARK_AREA);
    }
    details_open(html, number, row->cell->label, row);
    write_figures(html, row);
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
    details_close(html);
}

DetailsList section_details_prepare(Html *html, const RunPage *page)
{
    DetailsList list = details_begin(html);
    while (list.count < page->report->series.label_count && details_have_room(html))
        write_label(html, page, list.count++);
    details_end(html, &list);
    return list;
}

void section_details(Html *html, const RunPage *page)
{
    details_write_section(html, &page->details, page->labels.count,
                          page->report->settings->sort.is_given ? "the first" : "the busiest");
}
