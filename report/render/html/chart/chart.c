#include "report/render/html/chart/chart.h"

#include "report/render/html/chart/frame.h"
#include "report/render/html/wording.h"

/* A line whose geometric mean is this many times below the top is too flat to read. */
#define FLAT_RATIO 40

void chart_add(Chart *chart, Plot plot)
{
    for (size_t i = 0; i < plot.axis->stop_count && chart->plot_count < PLOT_LIMIT; i++) {
        if (!isnan(plot.values[i])) {
            chart->plots[chart->plot_count++] = plot;
            return;
        }
    }
}

void chart_add_figure(Html *html, Chart *chart, Track track, Figure figure, Mark mark,
                      const char *colour)
{
    if (track.axis)
        chart_add(chart,
                  (Plot){arena_printf(&html->arena, "%s", spell_title(figure).text), mark, colour,
                         figure_unit(figure), track.axis, track_values(html, track, figure)});
}

/* How high each plot reaches at each stop. */
typedef struct {
    const double *of[PLOT_LIMIT];
} Tops;

static Tops stack(Html *html, const Chart *chart)
{
    Tops tops = {0};
    const double *below = NULL;
    for (size_t i = 0; i < chart->plot_count; i++) {
        const Plot *plot = &chart->plots[i];
        tops.of[i] = plot->values;
        if (plot->mark != MARK_AREA)
            continue;
        double *sums = html_new(html, plot->axis->stop_count, sizeof *sums);
        for (size_t stop = 0; stop < plot->axis->stop_count; stop++)
            sums[stop] = (below ? below[stop] : 0) + fmax(plot->values[stop], 0);
        tops.of[i] = below = sums;
    }
    return tops;
}

static Scale fit_scale(const Chart *chart, const Tops *tops)
{
    double lowest = INFINITY, highest = 0, lowest_mean = INFINITY;
    for (size_t i = 0; i < chart->plot_count; i++) {
        double log_sum = 0, count = 0;
        for (size_t stop = 0; stop < chart->plots[i].axis->stop_count; stop++) {
            const double value = tops->of[i][stop];
            if (!(value > 0))
                continue;
            lowest = fmin(lowest, value);
            highest = fmax(highest, value);
            log_sum += log(value);
            count++;
        }
        if (count > 0)
            lowest_mean = fmin(lowest_mean, exp(log_sum / count));
    }
    if (chart->scaling == SCALING_LOGARITHMIC ||
        (chart->scaling == SCALING_BY_RANGE && highest > FLAT_RATIO * lowest_mean))
        return scale_logarithmic(lowest, highest);
    return scale_linear(highest, chart->plots[0].unit == UNIT_COUNT);
}

static const char *sample_of(Html *html, Mark mark, const char *colour)
{
    if (mark == MARK_AREA)
        return arena_printf(&html->arena, "<rect x=3 width=10 height=10 rx=2 fill=%s />", colour)
            .data;
    return arena_printf(&html->arena, "<path d='M0 5h16' stroke=%s stroke-width=%s />", colour,
                        mark == MARK_DASHES ? "1.5 stroke-dasharray='4 2'" : "3")
        .data;
}

/* The baseline's plots have the colours of this run's, so one entry stands for them all. */
static void write_legend(Html *html, const Chart *chart)
{
    bool has_baseline = false;
    for (size_t i = 0; i < chart->plot_count; i++) {
        const Plot *plot = &chart->plots[i];
        if (plot->mark == MARK_DASHES)
            has_baseline = true;
        else if (chart->plot_count > 1 || chart->needs_legend)
            frame_legend_entry(html, sample_of(html, plot->mark, plot->colour), plot->name);
    }
    if (has_baseline)
        frame_legend_entry(html, sample_of(html, MARK_DASHES, COLOUR_GREY), TEXT("Baseline"));
}

static void veil_partial_stops(Html *html, const Axis *axis)
{
    for (const Stop *stop = axis->stops; stop < axis->stops + axis->stop_count; stop++) {
        if (!stop->is_partial)
            continue;
        html_put(html, "<path class=veil fill=white opacity=.6 d='");
        canvas_box(html, stop->from, stop->to, 0, 1);
        html_put(html, "'/>\n");
    }
}

static void draw_areas(Html *html, const Chart *chart, const Tops *tops, const Scale *scale)
{
    canvas_open(html, "class=areas");
    for (size_t i = chart->plot_count; i-- > 0;) {
        if (chart->plots[i].mark == MARK_AREA)
            marks_draw_area(html, &chart->plots[i], tops->of[i], scale);
    }
    if (chart->plots[0].mark == MARK_AREA && chart->plots[0].unit == UNIT_RATE)
        veil_partial_stops(html, chart->plots[0].axis);
    canvas_close(html);
}

static void draw_lines(Html *html, const Chart *chart, const Scale *scale)
{
    canvas_open(html, "class=lines");
    for (size_t i = chart->plot_count; i-- > 0;) {
        if (chart->plots[i].mark != MARK_AREA)
            marks_draw_line(html, &chart->plots[i], scale, true);
    }
    canvas_close(html);
}

static bool is_all_zero(const Chart *chart)
{
    for (const Plot *plot = chart->plots; plot < chart->plots + chart->plot_count; plot++) {
        for (size_t stop = 0; stop < plot->axis->stop_count; stop++) {
            if (plot->values[stop] > 0)
                return false;
        }
    }
    return true;
}

void chart_draw(Html *html, const Chart *chart)
{
    if (!chart->plot_count)
        return;
    const Plot *first = &chart->plots[0];
    const Tops tops = stack(html, chart);
    const Scale scale = fit_scale(chart, &tops);
    for (size_t i = 0; i < chart->plot_count; i++)
        axis_publish(html, chart->plots[i].axis);
    frame_open(html, chart->title,
               arena_printf(&html->arena, "%s%s", chart->subtitle,
                            scale.is_logarithmic ? ", log scale" : "")
                   .data);
    write_legend(html, chart);
    frame_plot_open(html, chart->title, first->axis, chart->is_tall);
    draw_areas(html, chart, &tops, &scale);
    for (size_t i = 0; i < scale.tick_count; i++)
        frame_rule(html, scale_place(&scale, scale.ticks[i]),
                   spell_tick(scale.ticks[i], first->unit).text);
    draw_lines(html, chart, &scale);
    if (is_all_zero(chart))
        html_put(html,
                 "<text x=50% y=50% dy=4 font-size=13 text-anchor=middle>Zero throughout</text>");
    for (size_t i = 0; i < chart->plot_count; i++)
        marks_publish(html, &chart->plots[i]);
    frame_close(html, first->axis);
}

void charts_draw_in_pairs(Html *html, const Chart *charts, size_t count)
{
    frame_pairs_open(html);
    for (size_t i = 0; i < count; i++)
        chart_draw(html, &charts[i]);
    frame_pairs_close(html);
}
