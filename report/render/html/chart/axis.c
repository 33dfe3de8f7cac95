#include "report/render/html/chart/axis.h"

enum { PHONE_TICK_LIMIT = 5 };
#define TICK_DISTANCE 0.07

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

void axis_add_tick(Axis *axis, double at, Text name)
{
    if (axis->tick_count && at - axis->ticks[axis->tick_count - 1].at < TICK_DISTANCE)
        return;
    axis->ticks[axis->tick_count++] = (Tick){at, name, false};
    for (size_t i = 1; axis->tick_count > PHONE_TICK_LIMIT && i < axis->tick_count; i += 2)
        axis->ticks[i].is_minor = true;
}

void axis_publish(Html *html, Axis *axis)
{
    if (axis->is_published)
        return;
    axis->is_published = true;
    html_printf(html, "<data hidden id=axis-%u data-places='", axis->id);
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
