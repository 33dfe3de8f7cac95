/* Throughput and response time against the number of threads. */
#include <ctype.h>

#include "report/render/html/chart/track_charts.h"
#include "report/render/html/grid.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"

static double highest_threads(const Report *report)
{
    const size_t count = report ? report->capacity.level_count : 0;
    return count ? (double)report->capacity.levels[count - 1].threads : 0;
}

static Track track_of_levels(Html *html, const Capacity *capacity, const Scale *scale)
{
    const Track track = track_new(html, axis_new(html, capacity->level_count));
    for (size_t i = 0; i < capacity->level_count; i++) {
        const Level *level = &capacity->levels[i];
        const double at = scale_place(scale, (double)level->threads);
        const Text name = arena_printf(
            &html->arena, "%s%s thread%s, for %s",
            level->least_threads < level->threads ? "Up to " : "", spell_count(level->threads).text,
            spell_plural(level->threads), number_duration(level->duration_us).text);
        track.axis->stops[i] = (Stop){at, at, .name = name};
        track.rows[i] = &level->all;
        if (level == capacity->knee)
            track.axis->highlight = (Highlight){at, at, "stops rising"};
    }
    for (size_t i = 0; i < scale->tick_count; i++)
        axis_add_tick(
            track.axis, scale_place(scale, scale->ticks[i]),
            arena_printf(&html->arena, "%s", spell_tick(scale->ticks[i], UNIT_COUNT).text));
    return track;
}

static void draw_charts(Html *html, const Report *report)
{
    const Scale scale =
        scale_linear(fmax(highest_threads(report), highest_threads(report->baseline)), 1);
    const Track now = track_of_levels(html, &report->capacity, &scale);
    const Track before =
        report->baseline ? track_of_levels(html, &report->baseline->capacity, &scale) : (Track){0};
    Chart charts[] = {chart_of_throughput(html, now, before, MARK_LINE),
                      chart_of_percentiles(html, now, before)};
    charts[0].title = "Throughput by threads";
    charts[1].title = "Response time by threads";
    charts[0].is_tall = charts[1].is_tall = true;
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
}

void section_load(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    const Capacity *capacity = &report->capacity;
    if (!capacity->level_count)
        return;
    html_section_open(html, "load", "Against load");
    html_printf(html, "<p>%c", toupper(capacity->finding.data[0]));
    html_words(html, text_after(capacity->finding, 1));
    html_put(html, ".</p>\n");
    if (page->time.axis && page->time.axis->highlight.name)
        html_remark(
            html,
            report->settings->levels_cover_run
                ? TEXT("This covers the whole run; --by-threads keeps it to the shaded period.")
                : TEXT("This covers only the shaded period."));
    if (capacity->level_count > 1) {
        draw_charts(html, report);
        const Layout layout = layout_new(report->settings, NUMBER_BRIEF);
        html_fold_open(html, "fold", TEXT("The figures of each level"));
        grid_of_table(html, GRID_PLAIN, table_of_levels(report, &layout), "levels",
                      "--by-threads --format csv");
        html_fold_close(html);
    }
    html_column_close(html);
}
