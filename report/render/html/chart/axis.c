#include "report/render/html/chart/axis.h"

#include "common/unicode.h"

/* The width of a plot on a phone, and roughly those of a digit and of the least gap. */
enum { NARROW_PLOT_PX = 290, CHARACTER_PX = 6, TICK_GAP_PX = 8 };

Axis *axis_new(Html *html, size_t stop_count)
{
    Axis *axis = html_new(html, 1, sizeof *axis);
    axis->id = ++html->axis_count;
    axis->stops = html_new(html, stop_count, sizeof(Stop));
    axis->stop_count = stop_count;
    return axis;
}

Axis *axis_of_slots(Html *html, size_t stop_count)
{
    Axis *axis = axis_new(html, stop_count);
    for (size_t i = 0; i < stop_count; i++) {
        axis->stops[i].from = (double)i / (double)stop_count;
        axis->stops[i].to = (double)(i + 1) / (double)stop_count;
    }
    return axis;
}

static double name_width_px(const Tick *tick)
{
    return (double)(unicode_width(tick->name) * CHARACTER_PX);
}

static bool crowds(const Tick *left, const Tick *right, double plot_px)
{
    const double reach_px = name_width_px(right) / (tick_is_at_edge(right) ? 1 : 2);
    return (right->at - left->at) * plot_px < name_width_px(left) / 2 + TICK_GAP_PX + reach_px;
}

void axis_add_tick(Axis *axis, double at, Text name)
{
    Tick tick = {at, name, false};
    if (axis->tick_count) {
        const Tick *last = &axis->ticks[axis->tick_count - 1];
        if (axis->tick_count == TICK_LIMIT || crowds(last, &tick, ROOMY_PLOT_PX))
            return;
        while (last->is_minor)
            last--;
        tick.is_minor = crowds(last, &tick, NARROW_PLOT_PX);
    }
    axis->ticks[axis->tick_count++] = tick;
}

/* How far from its middle a stop's values hold. One without a width gets a few pixels. */
static double reach_of(const Axis *axis)
{
    double widest = 0;
    for (size_t i = 0; i < axis->stop_count; i++)
        widest = fmax(widest, axis->stops[i].to - axis->stops[i].from);
    /* The places are rounded, so there is a little to spare. */
    return widest > 0 ? widest / 2 + 0.0002 : 0.01;
}

void axis_publish(Html *html, Axis *axis)
{
    if (axis->is_published)
        return;
    axis->is_published = true;
    html_printf(html, "<data hidden id=axis-%u data-reach=%.4f data-places='", axis->id,
                reach_of(axis));
    for (size_t i = 0; i < axis->stop_count; i++)
        html_printf(html, "%s%.4f", i ? " " : "", stop_middle(&axis->stops[i]));
    html_put(html, "' data-names='");
    for (size_t i = 0; i < axis->stop_count; i++) {
        html_put(html, i ? "\n" : "");
        html_text(html, axis->stops[i].name);
    }
    html_put(html, "'></data>\n");
}

Track track_new(Html *html, Axis *axis)
{
    return (Track){axis, html_new(html, axis->stop_count, sizeof(const Row *))};
}

double *track_values(Html *html, Track track, Figure figure)
{
    double *values = html_new(html, track.axis->stop_count, sizeof *values);
    for (size_t i = 0; i < track.axis->stop_count; i++)
        values[i] = track.rows[i] ? row_figure(track.rows[i], html->basis, figure) : NAN;
    return values;
}
