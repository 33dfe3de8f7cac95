#include "report/render/html/chart/time_axis.h"

#include "report/render/html/wording.h"
#include "report/round_duration.h"

#define MINUTE_US (60 * US_PER_S)
#define DAY_US (86400 * US_PER_S)

enum { TIME_TICKS = 10 };

/* How much time the whole axis stands for, and how much each gap in it. */
typedef struct {
    double whole_us, gap_us;
} Extent;

static Extent extent_of(const Series *series)
{
    double covered_us = 0, gaps = 0;
    for (const Point *point = series->points; point < series->points + series->point_count;
         point++) {
        covered_us += (double)(point->end_us - point->start_us);
        gaps += point->follows_gap;
    }
    const double gap_us = covered_us / fmax(40, 5 * gaps);
    return (Extent){covered_us + gaps * gap_us, gap_us};
}

static Track lay_out(Html *html, const Series *series, Extent extent)
{
    Track track = track_new(html, axis_new(html, series->point_count));
    double reached_us = 0;
    for (size_t i = 0; i < series->point_count; i++) {
        const Point *point = &series->points[i];
        const double from_us = reached_us + (point->follows_gap ? extent.gap_us : 0);
        reached_us = from_us + (double)(point->end_us - point->start_us);
        if ((from_us + reached_us) / 2 > extent.whole_us) {
            track.axis->stop_count = i;
            break;
        }
        const Text period = spell_period(&html->arena, point->start_us, point->end_us);
        track.rows[i] = &point->all;
        track.axis->stops[i] =
            (Stop){from_us / extent.whole_us, reached_us / extent.whole_us, point->follows_gap,
                   point->is_partial,
                   point->is_partial
                       ? arena_printf(&html->arena, "%.*s, covered in part", TEXT_ARGS(period))
                       : period};
    }
    return track;
}

/* An instant outside the points goes to the start of the next, or to the end. */
static double place_of(const Series *series, const Axis *axis, int64_t instant_us)
{
    for (size_t i = 0; i < series->point_count; i++) {
        const Point *point = &series->points[i];
        const Stop *stop = &axis->stops[i];
        if (instant_us < point->end_us)
            return stop->from + (stop->to - stop->from) *
                                    (double)MAX(instant_us - point->start_us, 0) /
                                    (double)(point->end_us - point->start_us);
    }
    return 1;
}

static Text name_tick(Arena *arena, int64_t instant_us, int64_t step_us)
{
    if (step_us < US_PER_S)
        return arena_printf(arena, "%.*s.%03d", 5, spell_instant(arena, instant_us, "%M:%S").data,
                            (int)(instant_us % US_PER_S / US_PER_MS));
    return spell_instant(arena, instant_us,
                         step_us < MINUTE_US   ? "%H:%M:%S"
                         : instant_us % DAY_US ? "%H:%M"
                                               : "%b %e");
}

static void add_ticks(Html *html, const Series *series, Axis *axis, Extent extent)
{
    const int64_t step_us = round_duration_above((int64_t)(extent.whole_us / TIME_TICKS));
    for (const Point *point = series->points; point < series->points + series->point_count;
         point++) {
        const int64_t first_us = window_start_of(point->start_us + step_us - 1, step_us);
        for (int64_t at_us = first_us; at_us < point->end_us; at_us += step_us)
            axis_add_tick(axis, place_of(series, axis, at_us),
                          name_tick(&html->arena, at_us, step_us));
    }
}

Track time_track(Html *html, const Report *report)
{
    const Series *series = &report->series;
    if (!series->point_count)
        return (Track){0};
    const Extent extent = extent_of(series);
    const Track track = lay_out(html, series, extent);
    add_ticks(html, series, track.axis, extent);

    const Selection *selection = &report->settings->selection;
    const TimeRange selected = report->overview.windows;
    if (selection->threads || selection->from.kind || selection->to.kind)
        track.axis->highlight = (Highlight){place_of(series, track.axis, selected.from_us),
                                            place_of(series, track.axis, selected.to_us - 1),
                                            selection->threads ? "peak period" : "selected period"};
    return track;
}

Track time_track_of_baseline(Html *html, const Report *report)
{
    if (!report->baseline || !report->series.point_count)
        return (Track){0};
    return lay_out(html, &report->baseline->series, extent_of(&report->series));
}

Track time_track_of_label(Html *html, const Series *series, Track all, const Row *label)
{
    const size_t place = series_place(series, label);
    if (!all.axis || place == series->label_count)
        return (Track){0};
    const Track track = track_new(html, all.axis);
    for (size_t i = 0; i < all.axis->stop_count; i++)
        track.rows[i] = &series->points[i].labels[place];
    return track;
}
