#include "report/series.h"

#include "report/round_duration.h"

enum { HEAT_MAP_BANDS = 40 };

typedef LIST(Point) PointList;

struct SeriesBuilder {
    Meter *meter;
    Basis basis;
    Series series;
    size_t current;
    CellSum all;
    CellSum *labels;
};

/* False as soon as there would be too many. */
static bool lay_out(PointList *points, const SeriesPlan *plan, int64_t step_us)
{
    const int64_t interval_us = plan->feed->header.interval_us;
    points->count = 0;
    for (size_t i = 0; i < plan->runs->count; i++) {
        const Run *run = &plan->runs->items[i];
        if (!time_range_has(plan->scope, run->windows.from_us))
            continue;
        const TimeRange windows = run_windows_at(run, interval_us);
        for (int64_t at_us = window_start_of(windows.from_us, step_us); at_us < windows.to_us;
             at_us += step_us) {
            Point point = {.start_us = MAX(at_us, windows.from_us),
                           .end_us = MIN(at_us + step_us, windows.to_us)};
            Point *last = points->count ? &points->items[points->count - 1] : NULL;
            if (last && last->start_us >= at_us) {
                last->end_us = point.end_us;
                last->is_partial = true;
                continue;
            }
            if (points->count == plan->point_limit)
                return false;
            const int64_t covered_us = MIN(point.end_us, run->span.last_end_us) -
                                       MAX(point.start_us, run->span.first_start_us);
            point.is_partial = covered_us < (point.end_us - point.start_us) / 10 * 9;
            point.follows_gap = last && last->end_us < point.start_us;
            LIST_PUSH(points, point);
        }
    }
    return true;
}

/* A round step if the window length divides one, as it usually does. */
static int64_t next_step_us(int64_t step_us, int64_t interval_us)
{
    for (int64_t round_us = step_us; (round_us = round_duration_above(round_us)) <= 3 * step_us;) {
        if (round_us % interval_us == 0)
            return round_us;
    }
    return 2 * step_us;
}

SeriesBuilder *series_begin(Meter *meter, const Basis *basis, const SeriesPlan *plan)
{
    const int64_t interval_us = plan->feed->header.interval_us;
    Series series = {interval_us, .labels = plan->labels, .label_count = plan->label_count};
    PointList points = {0};
    while (!lay_out(&points, plan, series.step_us))
        series.step_us = next_step_us(series.step_us, interval_us);
    series.points = arena_take(&meter->arena, points.count * sizeof(Point));
    for (; series.point_count < points.count; series.point_count++) {
        Point point = points.items[series.point_count];
        point.threads =
            timeline_highest(&plan->feed->timeline, (TimeRange){point.start_us, point.end_us});
        point.is_selected =
            point.start_us < plan->selected.to_us && point.end_us > plan->selected.from_us;
        series.points[series.point_count] = point;
    }
    free(points.items);

    SeriesBuilder *builder = NEW(SeriesBuilder);
    *builder = (SeriesBuilder){meter, *basis, series,
                               .labels = memory_new(series.label_count, sizeof(CellSum))};
    builder->basis.is_windowed = true;
    return builder;
}

static void close_point(SeriesBuilder *builder)
{
    Meter *meter = builder->meter;
    const Series *series = &builder->series;
    Point *point = &series->points[builder->current++];
    const int64_t length_us = point->end_us - point->start_us;
    point->all = row_measure(meter, &builder->basis,
                             meter_drain(meter, &builder->all, TEXT(ALL_LABEL)), length_us);
    point->labels = arena_take(&meter->arena, series->label_count * sizeof(Row));
    for (size_t i = 0; i < series->label_count; i++) {
        const Cell *cell = meter_drain(meter, &builder->labels[i], series->labels[i]->cell->label);
        point->labels[i] = row_measure(meter, &builder->basis, cell, length_us);
    }
}

void series_add(SeriesBuilder *builder, int64_t window_start_us, const CellSet *cells)
{
    const Series *series = &builder->series;
    while (builder->current < series->point_count &&
           series->points[builder->current].end_us <= window_start_us)
        close_point(builder);
    cell_sum_add(&builder->all, cells->all, builder->meter->counter);
    for (size_t i = 0; i < series->label_count; i++) {
        const Cell *cell = cells_find(cells, series->labels[i]->cell->label);
        if (cell)
            cell_sum_add(&builder->labels[i], cell, builder->meter->counter);
    }
}

static void count_bands(Series *series, Meter *meter, const Basis *basis)
{
    for (size_t i = 0; i < series->point_count; i++)
        cell_sum_add(&meter->sum, series->points[i].all.cell, meter->counter);
    const Cell *whole = meter_drain(meter, &meter->sum, TEXT(ALL_LABEL));
    series->bands = bands_for(cell_distribution(meter, basis, whole), HEAT_MAP_BANDS);
    for (Point *point = series->points; point < series->points + series->point_count; point++) {
        point->band_counts = arena_take(&meter->arena, series->bands.count * sizeof(uint64_t));
        bands_count(&series->bands, cell_distribution(meter, basis, point->all.cell),
                    point->band_counts);
    }
}

Series series_finish(SeriesBuilder *builder)
{
    while (builder->current < builder->series.point_count)
        close_point(builder);
    Series series = builder->series;
    count_bands(&series, builder->meter, &builder->basis);
    cell_sum_free(&builder->all);
    for (size_t i = 0; i < series.label_count; i++)
        cell_sum_free(&builder->labels[i]);
    free(builder->labels);
    free(builder);
    return series;
}
