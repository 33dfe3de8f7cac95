#include "report/render/html/trend/labels.h"

#include "report/render/html/chart/marks.h"
#include "report/render/html/details.h"
#include "report/render/html/limits.h"
#include "report/render/html/wording.h"

/* `rows` has room for each of the page's runs. */
static Track track_of_label(const TrendPage *page, Text label, const Row **rows)
{
    for (size_t i = 0; i < page->run_count; i++)
        rows[i] = rows_find(&page->runs[i].rows, label);
    return (Track){page->all.axis, rows};
}

static void write_history(Html *html, const TrendPage *page, Track track, size_t number)
{
    const Row *latest = NULL;
    size_t count = 0;
    for (size_t i = 0; i < page->run_count; i++) {
        latest = track.rows[i] ? track.rows[i] : latest;
        count += track.rows[i] != NULL;
    }
    details_open(html, number, page->trend->labels.items[number], latest);
    trend_draw_charts(html, track, false);
    Grid grid = grid_open(html, GRID_PLAIN, HISTORY_SIZE_LIMIT);
    grid_title(&grid, "Run", true);
    grid_figure_titles(&grid, &page->columns);
    for (size_t i = page->run_count; i-- > 0;) {
        if (track.rows[i] && grid_row(&grid)) {
            trend_write_run_name(&grid, page, &page->runs[i]);
            grid_figures(&grid, track.rows[i], &page->columns);
        }
    }
    grid_close(&grid, count, "runs", TREND_WAY_OUT);
    details_close(html);
}

static DetailsList prepare_histories(Html *html, const TrendPage *page)
{
    const Row **rows = html_new(html, page->run_count, sizeof(const Row *));
    DetailsList list = details_begin(html);
    for (; list.count < page->trend->labels.count && details_have_room(html); list.count++)
        write_history(html, page, track_of_label(page, page->trend->labels.items[list.count], rows),
                      list.count);
    details_end(html, &list);
    return list;
}

static void write_latest_changes(Grid *grid, Track track, const Columns *columns, Figure tail)
{
    const size_t last = track.axis->stop_count - 1;
    for (size_t i = 0; i < columns->count; i++)
        grid_change(grid, last ? track.rows[last - 1] : NULL, track.rows[last], columns->items[i]);
    html_put(grid->html, "<td>");
    canvas_open(grid->html, "width=110 height=24");
    marks_draw_spark(grid->html, track, tail, COLOUR_BLUE);
    canvas_close(grid->html);
}

static void write_table(Html *html, const TrendPage *page, size_t history_count)
{
    const Trend *trend = page->trend;
    const Columns columns = layout_new(trend->settings, NUMBER_BRIEF).columns;
    const Row **rows = html_new(html, page->run_count, sizeof(const Row *));
    html_section_open(html, "labels", "Latest changes");
    Grid grid = grid_open(html, GRID_OF_LABELS, LABEL_TABLE_SIZE_LIMIT);
    grid_title(&grid, "Label", true);
    grid_figure_titles(&grid, &columns);
    const PercentileList ends = percentile_list_pick(html->basis->percentiles, 2);
    const Figure tail = {FIGURE_PERCENTILE, ends.items[ends.count - 1]};
    html_printf(html, "<td align=right nowrap><b>%s by run</b>", spell_title(tail).text);
    for (size_t i = 0; i < trend->labels.count && grid_row(&grid); i++) {
        grid_cell(&grid, true);
        details_link(html, i, history_count, trend->labels.items[i]);
        write_latest_changes(&grid, track_of_label(page, trend->labels.items[i], rows), &columns,
                             tail);
    }
    grid_total(&grid);
    write_latest_changes(&grid, page->all, &columns, tail);
    grid_close(&grid, trend->labels.count, "labels", TREND_WAY_OUT);
    html_remark(html,
                TEXT("Each cell has the change, and below it the figures of the last two runs."));
    if (trend->labels.count < trend->label_count)
        html_remark(html, arena_printf(&html->arena, "--top leaves %s of the %s labels.",
                                       spell_count(trend->labels.count).text,
                                       spell_count(trend->label_count).text));
    html_column_close(html);
}

void trend_labels_write(Html *html, const TrendPage *page)
{
    DetailsList histories = prepare_histories(html, page);
    write_table(html, page, histories.count);
    details_write_section(html, &histories, page->trend->labels.count, "the first");
    buffer_free(&histories.entries);
}
