#include "report/render/ascii_plots.h"

#include "common/duration.h"
#include "common/timestamp.h"
#include "report/number.h"
#include "report/render/page.h"

enum { HISTOGRAM_BANDS = 24, BAR_COLUMNS = 44, EIGHTHS = 8, AXIS_COLUMNS = 9, WIDEST_POINT = 8 };

static const char *const sideways[EIGHTHS + 1] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
static const char *const upwards[EIGHTHS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

/* Anything above zero shows. */
static size_t eighths_of(double value, double highest, size_t cells)
{
    return value > 0 ? (size_t)fmax(1, round(value / highest * (double)(cells * EIGHTHS))) : 0;
}

static NumberText edge_text(const Bands *bands, size_t edge)
{
    return number_format(ms_of((double)bands->edges_us[edge]), UNIT_MS, NUMBER_BRIEF);
}

void ascii_draw_histogram(Buffer *page, const Report *report)
{
    const Distribution distribution =
        cell_distribution(report->meter, &report->settings->basis, report->rows.all.cell);
    const Bands bands = bands_for(distribution, HISTOGRAM_BANDS);
    uint64_t counts[BAND_LIMIT], highest = 0, so_far = 0;
    bands_count(&bands, distribution, counts);
    int edge_width = 0;
    for (size_t i = 0; i < bands.count; i++) {
        highest = MAX(highest, counts[i]);
        edge_width = MAX(edge_width, MAX(edge_text(&bands, i).size, edge_text(&bands, i + 1).size));
    }
    buffer_printf(page, "[HISTOGRAM] %s\n",
                  bands.count ? "times in ms, samples, and the share up to there"
                              : "there are no times to show");
    for (size_t i = 0; i < bands.count; i++) {
        so_far += counts[i];
        buffer_printf(page, "%*s to <%-*s %*s %7s%% |", edge_width + 2, edge_text(&bands, i).text,
                      edge_width, edge_text(&bands, i + 1).text, number_count(highest).size + 1,
                      number_count(counts[i]).text,
                      number_format(100 * (double)so_far / (double)distribution.total, UNIT_PERCENT,
                                    NUMBER_BRIEF)
                          .text);
        const size_t length = eighths_of((double)counts[i], (double)highest, BAR_COLUMNS);
        for (size_t drawn = 0; drawn < length; drawn += EIGHTHS)
            buffer_append(page, text_of(sideways[MIN(length - drawn, EIGHTHS)]));
        buffer_append_byte(page, '\n');
    }
}

typedef struct {
    const Report *report;
    size_t point_columns;
    double values[ASCII_CHART_COLUMNS];
} Chart;

static void end_line(Buffer *page)
{
    while (page->data[page->size - 1] == ' ')
        page->size--;
    buffer_append_byte(page, '\n');
}

static void draw_panel(Buffer *page, const Chart *chart, const char *title, Unit unit,
                       size_t height)
{
    const Series *series = &chart->report->series;
    double highest = 0;
    for (size_t i = 0; i < series->point_count; i++)
        highest = fmax(highest, chart->values[i]);
    if (highest == 0)
        return;
    buffer_printf(page, "%*s %s%s\n", AXIS_COLUMNS, "", title, unit == UNIT_MS ? " (ms)" : "");
    for (size_t row = height; row-- > 0;) {
        const NumberText top = number_format(highest, unit, NUMBER_BRIEF);
        buffer_printf(page, "%*s |", AXIS_COLUMNS - 1,
                      row == height - 1 ? top.text
                      : row             ? ""
                                        : "0");
        for (size_t i = 0; i < series->point_count; i++) {
            const size_t length = eighths_of(chart->values[i], highest, height);
            const size_t here = length > row * EIGHTHS ? MIN(length - row * EIGHTHS, EIGHTHS) : 0;
            buffer_append(page, series->points[i].follows_gap ? TEXT(":") : TEXT(""));
            for (size_t column = 0; column < chart->point_columns; column++)
                buffer_append(page, text_of(upwards[here]));
        }
        end_line(page);
    }
}

static void draw_figure(Buffer *page, Chart *chart, Figure figure, size_t height)
{
    const Report *report = chart->report;
    for (size_t i = 0; i < report->series.point_count; i++)
        chart->values[i] =
            row_figure(&report->series.points[i].all, &report->settings->basis, figure);
    draw_panel(page, chart, figure_name(figure).text, figure_unit(figure), height);
}

static void draw_axis(Buffer *page, const Chart *chart)
{
    const Series *series = &chart->report->series;
    const bool is_cut =
        !series->points[0].is_selected || !series->points[series->point_count - 1].is_selected;
    buffer_printf(page, "%*s+", AXIS_COLUMNS, "");
    for (size_t i = 0; i < series->point_count; i++) {
        page_repeat(page, ':', series->points[i].follows_gap);
        page_repeat(page, is_cut && series->points[i].is_selected ? '=' : '-',
                    chart->point_columns);
    }
    buffer_printf(page, "\n%*s %s to %s%s\n", AXIS_COLUMNS, "",
                  timestamp_format(series->points[0].start_us).text,
                  timestamp_format(series->points[series->point_count - 1].end_us).text,
                  is_cut ? "; = marks the selected period" : "");
}

void ascii_draw_chart(Buffer *page, const Report *report)
{
    enum { TALL = 6, LOW = 3 };
    const Series *series = &report->series;
    const PercentileList *percentiles = &report->settings->basis.percentiles;
    if (!series->point_count) {
        buffer_append(page, TEXT("[CHART] no sample has a time\n"));
        return;
    }
    Chart chart = {report,
                   .point_columns = MIN(ASCII_CHART_COLUMNS / series->point_count, WIDEST_POINT)};
    buffer_printf(page, "[CHART] ALL in steps of %s\n", duration_format(series->step_us).text);
    draw_figure(page, &chart, (Figure){FIGURE_TPS, 0}, TALL);
    draw_figure(page, &chart, (Figure){FIGURE_PERCENTILE, percentiles->items[0]}, TALL);
    if (percentiles->count > 1)
        draw_figure(page, &chart,
                    (Figure){FIGURE_PERCENTILE, percentiles->items[percentiles->count - 1]}, TALL);
    draw_figure(page, &chart, (Figure){FIGURE_ERROR_PERCENT, 0}, LOW);
    for (size_t i = 0; i < series->point_count; i++)
        chart.values[i] = (double)series->points[i].threads;
    draw_panel(page, &chart, "threads", UNIT_COUNT, LOW);
    draw_axis(page, &chart);
}
