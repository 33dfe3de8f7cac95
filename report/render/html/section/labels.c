/* The table of labels, with a bar that shows at a glance which are slow. */
#include "report/render/html/details.h"
#include "report/render/html/grid.h"
#include "report/render/html/limits.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"

enum { BAR_PX = 110 };

typedef struct {
    Figure low, high;
    double longest_ms;
} Bars;

static Bars fit_bars(const Basis *basis, const RowList *rows)
{
    const PercentileList ends = percentile_list_pick(basis->percentiles, 2);
    Bars bars = {
        {FIGURE_PERCENTILE, ends.items[0]}, {FIGURE_PERCENTILE, ends.items[ends.count - 1]}, 0};
    for (size_t i = 0; i < MIN(rows->count, TABLE_ROW_LIMIT); i++)
        bars.longest_ms = fmax(bars.longest_ms, row_figure(rows->items[i], basis, bars.high));
    return bars;
}

static void write_bar(Grid *grid, const Bars *bars, const Row *row)
{
    Html *html = grid->html;
    const double low = row_figure(row, html->basis, bars->low) / bars->longest_ms;
    const double high = row_figure(row, html->basis, bars->high) / bars->longest_ms;
    grid_cell(grid, true);
    if (isfinite(high))
        html_printf(html,
                    "<svg width=%d height=9><path d='M0 0h%.0fv9H0' fill=" COLOUR_PALE_BLUE " />"
                    "<path d='M0 0h%.0fv9H0' fill=" COLOUR_BLUE " /></svg>",
                    BAR_PX, ceil(high * BAR_PX), ceil(low * BAR_PX));
}

static void write_remark(Html *html, const RunPage *page, const Bars *bars)
{
    const ReportSettings *settings = page->report->settings;
    const bool has_failures = basis_covers_failures(html->basis);
    const bool is_reordered = page->labels.count > TABLE_ROW_LIMIT && !settings->sort.is_given;
    html_remark(html, arena_printf(&html->arena,
                                   "Times are in milliseconds, and cover %s. Bars show the %s and "
                                   "the %s.%s",
                                   has_failures ? "failures too" : "successes only",
                                   figure_name(bars->low).text, figure_name(bars->high).text,
                                   is_reordered ? " The busiest labels come first." : ""));
}

void section_labels(Html *html, const RunPage *page)
{
    const Columns columns = grid_columns(page->report->settings);
    const Bars bars = fit_bars(html->basis, &page->labels);
    html_section_open(html, "labels", "Labels");
    Grid grid = grid_open(html, GRID_OF_LABELS, LABEL_TABLE_SIZE_LIMIT);
    grid_title(&grid, "Label", true);
    grid_figure_titles(&grid, &columns);
    html_printf(html, "<td width=%d>", BAR_PX);
    for (size_t i = 0; i < page->labels.count && grid_row(&grid); i++) {
        const Row *row = page->labels.items[i];
        grid_cell(&grid, true);
        details_link(html, series_place(&page->report->series, row), page->details.count,
                     row->cell->label);
        grid_figures(&grid, row, &columns);
        write_bar(&grid, &bars, row);
    }
    grid_total(&grid);
    grid_figures(&grid, &page->report->rows.all, &columns);
    grid_cell(&grid, true);
    grid_close(&grid, page->labels.count, "labels", "--format csv");
    write_remark(html, page, &bars);
    html_column_close(html);
}
