#include "report/render/html/trend_page.h"

#include "report/render/html/chart/track_charts.h"
#include "report/render/html/details.h"
#include "report/render/html/grid.h"
#include "report/render/html/limits.h"
#include "report/render/html/run_links.h"
#include "report/render/html/tiles.h"
#include "report/render/html/wording.h"

#define WAY_OUT "--trend --format csv"

typedef struct {
    const Trend *trend;
    const TrendRun *runs; /* the latest, which have room in the charts */
    size_t run_count;
    const Text *links; /* for all of the trend's runs */
    Track all;
    Columns columns;
} TrendPage;

static Text start_of(Html *html, const TrendRun *run, const char *pattern)
{
    const Span span = run->overview.span;
    return span_is_empty(span) ? TEXT("")
                               : spell_instant(&html->arena, span.first_start_us, pattern);
}

static Track track_of_all(Html *html, const TrendRun *runs, size_t count)
{
    enum { TICKS = 6, TICK_NAME_LIMIT = 12 };
    const Track track = track_new(html, axis_of_slots(html, count));
    for (size_t i = 0; i < count; i++) {
        Stop *stop = &track.axis->stops[i];
        const Text start = start_of(html, &runs[i], ", %Y-%m-%d %H:%M");
        stop->name =
            arena_printf(&html->arena, "%.*s%.*s", TEXT_ARGS(runs[i].name), TEXT_ARGS(start));
        track.rows[i] = &runs[i].rows.all;
        if ((count - 1 - i) % ((count - 1) / TICKS + 1) == 0)
            axis_add_tick(track.axis, stop_middle(stop),
                          spell_shortened(&html->arena, runs[i].name, TICK_NAME_LIMIT));
    }
    return track;
}

/* `rows` has room for each of the page's runs. */
static Track track_of_label(const TrendPage *page, Text label, const Row **rows)
{
    for (size_t i = 0; i < page->run_count; i++)
        rows[i] = rows_find(&page->runs[i].rows, label);
    return (Track){page->all.axis, rows};
}

static void write_summary(Html *html, const TrendPage *page)
{
    const size_t count = page->trend->runs.count;
    const TrendRun *latest = &page->trend->runs.items[count - 1];
    const Text first = start_of(html, page->trend->runs.items, " · %Y-%m-%d");
    const Text last = start_of(html, latest, " to %Y-%m-%d");
    html_heading_open(html, TEXT("Load test trend"),
                      arena_printf(&html->arena, "%s run%s%.*s%.*s", spell_count(count).text,
                                   spell_plural(count), TEXT_ARGS(first), TEXT_ARGS(last)));
    html_put(html, "<p>The latest run, <b>");
    run_link_write(html, latest, page->links[count - 1]);
    html_put(html, count > 1 ? "</b>, against the one before it:</p>\n" : "</b>:</p>\n");
    tiles_write(html, &(Headline){&latest->overview, &latest->rows.all,
                                  count > 1 ? &latest[-1].rows.all : NULL, page->all});
    html_column_close(html);
}

static void draw_charts(Html *html, Track track, bool is_tall)
{
    Chart percentiles = chart_of_percentiles(html, track, (Track){0});
    percentiles.is_tall = is_tall;
    chart_draw(html, &percentiles);
    const Chart charts[] = {chart_of_throughput(html, track, (Track){0}, MARK_AREA),
                            chart_of_errors(html, track, (Track){0})};
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
}

static void write_charts(Html *html, const TrendPage *page)
{
    html_section_open(html, "across", "Across runs");
    if (page->run_count < page->trend->runs.count)
        html_remark(html, arena_printf(&html->arena, "The charts show the latest %zu runs.",
                                       page->run_count));
    draw_charts(html, page->all, true);
    html_column_close(html);
}

static void write_run_name(Grid *grid, const TrendPage *page, const TrendRun *run)
{
    grid_cell(grid, true);
    run_link_write(grid->html, run, page->links[run - page->trend->runs.items]);
    if (run->overview.trailer.is_incomplete)
        html_toned(grid->html, TONE_WARNING, TEXT(" incomplete"));
}

static void write_runs(Html *html, const TrendPage *page)
{
    html_section_open(html, "runs", "Runs");
    Grid grid = grid_open(html, GRID_PLAIN, LABEL_TABLE_SIZE_LIMIT);
    grid_title(&grid, "Run", true);
    grid_title(&grid, "Start", true);
    grid_title(&grid, "Seconds", false);
    grid_title(&grid, "Threads", false);
    grid_figure_titles(&grid, &page->columns);
    for (size_t i = page->trend->runs.count; i-- > 0 && grid_row(&grid);) {
        const TrendRun *run = &page->trend->runs.items[i];
        const Text start = start_of(html, run, "%Y-%m-%d %H:%M");
        write_run_name(&grid, page, run);
        html_printf(html, "<td align=left nowrap>%.*s<td>%s<td>%s", TEXT_ARGS(start),
                    spell_grouped(number_runtime(run->overview.runtime_us, NUMBER_BRIEF)).text,
                    spell_count(run->overview.threads).text);
        grid_figures(&grid, &run->rows.all, &page->columns);
    }
    grid_close(&grid, page->trend->runs.count, "runs", WAY_OUT);
    html_remark(html, TEXT("The latest run comes first. Times are in milliseconds."));
    html_column_close(html);
}

static void write_notes(Html *html, const TrendPage *page)
{
    size_t count = 0;
    for (size_t i = 0; i < page->trend->runs.count; i++)
        count += page->trend->runs.items[i].notes.count;
    if (!count)
        return;
    html_section_open(html, "notes", "Notes");
    Grid grid = grid_open(html, GRID_PLAIN, TABLE_SIZE_LIMIT);
    grid_title(&grid, "Run", true);
    grid_title(&grid, "Note", true);
    for (size_t i = page->trend->runs.count; i-- > 0;) {
        const TrendRun *run = &page->trend->runs.items[i];
        for (size_t k = 0; k < run->notes.count && grid_row(&grid); k++) {
            write_run_name(&grid, page, run);
            grid_cell(&grid, true);
            if (run->notes.items[k].is_warning)
                html_toned(html, TONE_WARNING, TEXT("Warning: "));
            html_words(html, run->notes.items[k].text);
        }
    }
    grid_close(&grid, count, "notes", "--trend --format json");
    html_column_close(html);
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
    draw_charts(html, track, false);
    Grid grid = grid_open(html, GRID_PLAIN, HISTORY_SIZE_LIMIT);
    grid_title(&grid, "Run", true);
    grid_figure_titles(&grid, &page->columns);
    for (size_t i = page->run_count; i-- > 0;) {
        if (track.rows[i] && grid_row(&grid)) {
            write_run_name(&grid, page, &page->runs[i]);
            grid_figures(&grid, track.rows[i], &page->columns);
        }
    }
    grid_close(&grid, count, "runs", WAY_OUT);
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

static void write_latest_changes(Grid *grid, Track track, const Columns *columns)
{
    const size_t last = track.axis->stop_count - 1;
    for (size_t i = 0; i < columns->count; i++)
        grid_change(grid, last ? track.rows[last - 1] : NULL, track.rows[last], columns->items[i]);
}

static void write_labels(Html *html, const TrendPage *page, size_t history_count)
{
    const Trend *trend = page->trend;
    const Columns columns = layout_new(trend->settings, NUMBER_BRIEF).columns;
    const Row **rows = html_new(html, page->run_count, sizeof(const Row *));
    html_section_open(html, "labels", "Latest changes");
    Grid grid = grid_open(html, GRID_OF_LABELS, LABEL_TABLE_SIZE_LIMIT);
    grid_title(&grid, "Label", true);
    grid_figure_titles(&grid, &columns);
    for (size_t i = 0; i < trend->labels.count && grid_row(&grid); i++) {
        grid_cell(&grid, true);
        details_link(html, i, history_count, trend->labels.items[i]);
        write_latest_changes(&grid, track_of_label(page, trend->labels.items[i], rows), &columns);
    }
    grid_total(&grid);
    write_latest_changes(&grid, page->all, &columns);
    grid_close(&grid, trend->labels.count, "labels", WAY_OUT);
    html_remark(html,
                TEXT("Each cell has the change, and below it the figures of the last two runs."));
    if (trend->labels.count < trend->label_count)
        html_remark(html, arena_printf(&html->arena, "--top leaves %s of the %s labels.",
                                       spell_count(trend->labels.count).text,
                                       spell_count(trend->label_count).text));
    html_column_close(html);
}

void trend_page_write(const Trend *trend, FILE *out)
{
    Html html = {.basis = &trend->settings->basis};
    const size_t count = MIN(trend->runs.count, CHART_POINT_LIMIT);
    TrendPage page = {trend, trend->runs.items + trend->runs.count - count, count,
                      run_links_find(&html, trend), .columns = grid_columns(trend->settings)};
    page.all = track_of_all(&html, page.runs, count);
    DetailsList histories = prepare_histories(&html, &page);
    write_summary(&html, &page);
    write_charts(&html, &page);
    write_runs(&html, &page);
    write_notes(&html, &page);
    write_labels(&html, &page, histories.count);
    details_write_section(&html, &histories, trend->labels.count, "the first");
    buffer_free(&histories.entries);
    html_finish(&html, TEXT("Load test trend"), out);
}
