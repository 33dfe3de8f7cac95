#include "report/render/html/trend/page.h"

#include "report/render/html/limits.h"
#include "report/render/html/notices.h"
#include "report/render/html/tiles.h"
#include "report/render/html/trend/labels.h"
#include "report/render/html/trend/run_links.h"
#include "report/render/html/wording.h"

static Text start_of(Html *html, const TrendRun *run, const char *pattern)
{
    const Span span = run->overview.span;
    return span_is_empty(span) ? TEXT("")
                               : spell_instant(&html->arena, span.first_start_us, pattern);
}

static Track track_of_all(Html *html, const TrendRun *runs, size_t count)
{
    enum { TICK_NAME_LIMIT = 14 };
    const Track track = track_new(html, axis_of_slots(html, count));
    for (size_t i = 0; i < count; i++) {
        Stop *stop = &track.axis->stops[i];
        const Text start = start_of(html, &runs[i], ", %Y-%m-%d %H:%M");
        stop->name =
            arena_printf(&html->arena, "%.*s%.*s", TEXT_ARGS(runs[i].name), TEXT_ARGS(start));
        track.rows[i] = &runs[i].rows.all;
        axis_add_tick(track.axis, stop_middle(stop),
                      spell_shortened(&html->arena, runs[i].name, TICK_NAME_LIMIT));
    }
    return track;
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
    notices_write(html, &latest->notes);
    html_column_close(html);
}

static void write_charts(Html *html, const TrendPage *page)
{
    html_section_open(html, "across", "Across runs");
    if (page->run_count < page->trend->runs.count)
        html_remark(html, arena_printf(&html->arena, "The charts show the latest %zu runs.",
                                       page->run_count));
    trend_draw_charts(html, page->all, true);
    html_column_close(html);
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
        trend_write_run_name(&grid, page, run);
        html_printf(html, "<td align=left nowrap>%.*s<td>%s<td>%s", TEXT_ARGS(start),
                    spell_grouped(number_runtime(run->overview.runtime_us, NUMBER_BRIEF)).text,
                    spell_count(run->overview.threads).text);
        grid_figures(&grid, &run->rows.all, &page->columns);
    }
    grid_close(&grid, page->trend->runs.count, "runs", TREND_WAY_OUT);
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
            trend_write_run_name(&grid, page, run);
            grid_cell(&grid, true);
            if (run->notes.items[k].is_warning)
                html_toned(html, TONE_WARNING, TEXT("Warning: "));
            html_words(html, run->notes.items[k].text);
        }
    }
    grid_close(&grid, count, "notes", "--trend --format json");
    html_column_close(html);
}

void trend_page_write(const Trend *trend, FILE *out)
{
    Html html = {.basis = &trend->settings->basis};
    const size_t count = MIN(trend->runs.count, CHART_POINT_LIMIT);
    TrendPage page = {trend, trend->runs.items + trend->runs.count - count, count,
                      run_links_find(&html, trend), .columns = grid_columns(trend->settings)};
    page.all = track_of_all(&html, page.runs, count);
    write_summary(&html, &page);
    write_charts(&html, &page);
    write_runs(&html, &page);
    write_notes(&html, &page);
    trend_labels_write(&html, &page);
    html_finish(&html, TEXT("Load test trend"), out);
}
