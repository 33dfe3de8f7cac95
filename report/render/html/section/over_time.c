/* The charts of the whole run against the clock. */
#include "common/duration.h"
#include "report/render/html/chart/code_chart.h"
#include "report/render/html/chart/heat_map.h"
#include "report/render/html/chart/track_charts.h"
#include "report/render/html/notices.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/wording.h"
#include "report/round_duration.h"

enum { FEW_POINTS = 10, GOOD_POINTS = 50 };

static Plot plot_threads(Html *html, const Series *series, Axis *axis, Mark mark,
                         const char *colour)
{
    double *threads = html_new(html, axis->stop_count, sizeof *threads);
    for (size_t i = 0; i < axis->stop_count; i++)
        threads[i] = series->points[i].threads ? (double)series->points[i].threads : NAN;
    return (Plot){TEXT("Threads"), mark, colour, UNIT_COUNT, axis, threads};
}

static Chart chart_of_threads(Html *html, const RunPage *page)
{
    const Report *report = page->report;
    Chart chart = {"Threads", "the most at once", .is_tall = false};
    chart_add(&chart,
              plot_threads(html, &report->series, page->time.axis, MARK_AREA, COLOUR_PALE_GREY));
    if (report->baseline)
        chart_add(&chart, plot_threads(html, &report->baseline->series, page->baseline_time.axis,
                                       MARK_DASHES, COLOUR_MUTED));
    return chart;
}

static Chart chart_of_two(Html *html, const RunPage *page, Chart chart, FigureKind first,
                          FigureKind second)
{
    chart.needs_legend = true;
    const Figure figures[] = {{first, 0}, {second, 0}};
    const char *const colours[] = {COLOUR_BLUE, COLOUR_ORANGE};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        chart_add_figure(html, &chart, page->time, figures[i], MARK_LINE, colours[i]);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        chart_add_figure(html, &chart, page->baseline_time, figures[i], MARK_DASHES, colours[i]);
    return chart;
}

static void suggest_shorter_windows(Html *html, const Report *report)
{
    const Series *series = &report->series;
    const int64_t interval_us = report->overview.interval_us;
    const int64_t shorter_us = round_duration_within(report->overview.runtime_us / GOOD_POINTS);
    if (series->point_count >= FEW_POINTS || shorter_us >= interval_us)
        return;
    notice_open(html, TONE_MUTED, 10);
    html_printf(html,
                "<small>The run fills only %zu window%s of %s. For finer charts, reduce it again "
                "with <b>ts-reduce&nbsp;-i&nbsp;%s</b>.</small>",
                series->point_count, spell_plural(series->point_count),
                duration_format(interval_us).text, duration_format(shorter_us).text);
    notice_close(html);
}

static void write_remark(Html *html, const RunPage *page)
{
    const Axis *axis = page->time.axis;
    bool has_partial = false, has_gap = false;
    for (size_t i = 0; i < axis->stop_count; i++) {
        has_partial |= axis->stops[i].is_partial;
        has_gap |= axis->stops[i].follows_gap;
    }
    html_remark(
        html,
        arena_printf(&html->arena, "Each point covers %s.%s%s%s%s",
                     duration_format(page->report->series.step_us).text,
                     axis->highlight.name
                         ? " The figures above and the distribution cover only the shaded period."
                         : "",
                     has_partial ? " Rates dip where the run covers only part of a point." : "",
                     has_gap ? " The silences between runs are shortened." : "",
                     page->report->baseline ? " The baseline is moved to the start of this run, "
                                              "and cut at its end."
                                            : ""));
}

void section_over_time(Html *html, const RunPage *page)
{
    const Track now = page->time, before = page->baseline_time;
    html_section_open(html, "over-time", "Over time");
    if (!now.axis) {
        html_put(html, "<p>No sample has a date, so there are no charts over time.</p>\n");
        html_column_close(html);
        return;
    }
    write_remark(html, page);
    suggest_shorter_windows(html, page->report);
    Chart percentiles = chart_of_percentiles(html, now, before);
    percentiles.is_tall = true;
    chart_draw(html, &percentiles);
    heat_map_draw(html, &page->report->series, now.axis);

    const Chart charts[] = {
        chart_of_throughput(html, now, before, MARK_AREA),
        chart_of_threads(html, page),
        chart_of_errors(html, now, before),
        chart_of_codes(html, now),
        chart_of_two(html, page, (Chart){.title = "Bytes", "KB a second"}, FIGURE_RECEIVED_KB_S,
                     FIGURE_SENT_KB_S),
        chart_of_two(html, page, (Chart){.title = "Latency and Connect", "mean times"},
                     FIGURE_LATENCY, FIGURE_CONNECT),
    };
    charts_draw_in_pairs(html, charts, COUNT_OF(charts));
    html_column_close(html);
}
