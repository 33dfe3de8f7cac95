#include "report/over_time.h"

typedef struct {
    const Report *report;
    Meter meter; /* for one window */
    SeriesBuilder *series;
    CapacityBuilder *capacity;
    TimeRange capacity_windows;
    Watch *watch;
} Pass;

bool over_time_is_needed(const ReportSettings *settings)
{
    bool is_needed = settings->sections[SECTION_CHART] || settings->sections[SECTION_BY_THREADS];
    for (size_t i = 0; i < settings->checks.count; i++)
        is_needed |= settings->checks.items[i].for_us > 0;
    return is_needed;
}

static SeriesBuilder *begin_series(const Report *report)
{
    const ReportSettings *settings = report->settings;
    const size_t count = MIN(settings->chart_labels, report->shown.count);
    RowList labels = {0};
    for (size_t i = 0; count && i < report->shown.count; i++)
        LIST_PUSH(&labels, report->shown.items[i]);
    rows_arrange(&labels, &settings->basis, settings->sort, count);
    rows_arrange(&labels, &settings->basis, settings->sort, 0);
    const SeriesPlan plan = {
        .feed = report->feed,
        .runs = &report->survey.runs,
        .scope = report->period.run,
        .selected = report->overview.windows,
        .point_limit = settings->chart_points,
        .labels = arena_take(&report->meter->arena, count * sizeof(const Row *)),
        .label_count = count,
    };
    for (size_t i = 0; i < count; i++)
        plan.labels[i] = labels.items[i];
    free(labels.items);
    return series_begin(report->meter, &settings->basis, &plan);
}

static void begin_capacity(Pass *pass)
{
    const Report *report = pass->report;
    const int64_t interval_us = report->overview.interval_us;
    const RunList *runs = &report->survey.runs;
    TimeRange *windows = &pass->capacity_windows;
    Span span = report->overview.span;
    *windows = report->overview.windows;
    for (size_t i = 0; report->settings->levels_cover_run && i < runs->count; i++) {
        const Run *run = &runs->items[i];
        if (!time_range_has(report->period.run, run->windows.from_us))
            continue;
        span = span_join(span, run->span);
        const TimeRange own = run_windows_at(run, interval_us);
        *windows = (TimeRange){MIN(windows->from_us, own.from_us), MAX(windows->to_us, own.to_us)};
    }
    pass->capacity = capacity_begin(report->meter, &report->settings->basis,
                                    &report->feed->timeline, interval_us, *windows, span);
}

static void add_window(void *context, const Window *window)
{
    Pass *pass = context;
    if (window->start_us == WINDOW_UNDATED)
        return;
    arena_reset(&pass->meter.arena);
    const CellSet cells = cells_group(&pass->meter, &pass->report->grouping, window);
    if (pass->series)
        series_add(pass->series, window->start_us, &cells);
    if (pass->capacity && time_range_has(pass->capacity_windows, window->start_us))
        capacity_add(pass->capacity, window->start_us, cells.all);
    if (time_range_has(pass->report->overview.windows, window->start_us))
        watch_add(pass->watch, window->start_us, &cells);
}

bool over_time_measure(Report *report, Watch *watch, Error *error)
{
    const ReportSettings *settings = report->settings;
    const Overview *overview = &report->overview;
    Pass pass = {report, meter_new(), .watch = watch};
    if (settings->sections[SECTION_CHART])
        pass.series = begin_series(report);
    if (settings->sections[SECTION_BY_THREADS])
        begin_capacity(&pass);
    const bool is_done = feed_visit(report->feed, report->period.run, overview->interval_us,
                                    add_window, &pass, error);
    if (pass.series)
        report->series = series_finish(pass.series);
    if (pass.capacity)
        report->capacity = capacity_finish(pass.capacity);
    meter_free(&pass.meter);
    return is_done;
}
