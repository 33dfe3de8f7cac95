#include "report/render/html/chart/track_charts.h"

Chart chart_of_percentiles(Html *html, Track now, Track before)
{
    enum { LINE_LIMIT = 5 };
    /* By the number of lines, so that they always run from cool to warm. */
    static const char *const colours[LINE_LIMIT + 1][LINE_LIMIT] = {
        [1] = {COLOUR_BLUE},
        [2] = {COLOUR_BLUE, COLOUR_PURPLE},
        [3] = {COLOUR_BLUE, COLOUR_ORANGE, COLOUR_PURPLE},
        [4] = {COLOUR_BLUE, COLOUR_SKY, COLOUR_ORANGE, COLOUR_PURPLE},
        [5] = {COLOUR_BLUE, COLOUR_SKY, COLOUR_GREEN, COLOUR_ORANGE, COLOUR_PURPLE},
    };
    const Basis *basis = html->basis;
    Chart chart = {"Response time",
                   basis_covers_failures(basis) ? "of all requests" : "of successes",
                   .scaling = SCALING_BY_RANGE};
    const PercentileList picked = percentile_list_pick(basis->percentiles, LINE_LIMIT);
    for (size_t i = 0; i < picked.count; i++)
        chart_add_figure(html, &chart, now, (Figure){FIGURE_PERCENTILE, picked.items[i]}, MARK_LINE,
                         colours[picked.count][i]);
    if (!chart.plot_count) {
        chart.title = "Mean response time";
        chart_add_figure(html, &chart, now, (Figure){FIGURE_MEAN, 0}, MARK_LINE, COLOUR_BLUE);
        return chart;
    }
    /* More than the two outer ones would make a tangle. */
    for (size_t i = 0; i < picked.count; i += MAX(picked.count - 1, 1))
        chart_add_figure(html, &chart, before, (Figure){FIGURE_PERCENTILE, picked.items[i]},
                         MARK_DASHES, colours[picked.count][i]);
    return chart;
}

Chart chart_of_throughput(Html *html, Track now, Track before, Mark mark)
{
    Chart chart = {"Throughput", "requests a second", .is_tall = false};
    const size_t count = now.axis->stop_count;
    double *successes = html_new(html, count, sizeof(double));
    double *failures = html_new(html, count, sizeof(double));
    bool has_failures = false;
    for (size_t i = 0; i < count; i++) {
        const Row *row = now.rows[i];
        successes[i] = row ? row_rate_of(row, row->requests - row->errors) : NAN;
        failures[i] = row ? row_rate_of(row, row->errors) : NAN;
        has_failures |= failures[i] > 0;
    }
    chart_add(&chart,
              (Plot){TEXT("Succeeded"), mark, mark == MARK_AREA ? COLOUR_PALE_BLUE : COLOUR_BLUE,
                     UNIT_RATE, now.axis, successes});
    if (has_failures)
        chart_add(&chart,
                  (Plot){TEXT("Failed"), mark, COLOUR_VERMILION, UNIT_RATE, now.axis, failures});
    chart_add_figure(html, &chart, before, (Figure){FIGURE_TPS, 0}, MARK_DASHES, COLOUR_MUTED);
    return chart;
}

Chart chart_of_errors(Html *html, Track now, Track before)
{
    const Figure figure = {FIGURE_ERROR_PERCENT, 0};
    Chart chart = {"Errors", "percent of requests", .is_tall = false};
    chart_add_figure(html, &chart, now, figure, MARK_AREA, COLOUR_PALE_VERMILION);
    chart_add_figure(html, &chart, before, figure, MARK_DASHES, COLOUR_MUTED);
    return chart;
}
