#include "report/intervals.h"

typedef struct {
    const Report *report;
    Basis basis;
    Meter meter;
    IntervalVisitor *visit;
    void *context;
    bool *is_shown; /* by the report's rows */
} Pass;

static void keep_shown(CellSet *cells, const bool *is_shown, const Report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Row *row = rows_find(&report->rows, cells->labels[i]->label);
        if (row && is_shown[row - report->rows.labels])
            cells->labels[kept++] = cells->labels[i];
    }
    cells->count = kept;
}

static void measure_window(void *context, const Window *window)
{
    Pass *pass = context;
    const int64_t interval_us = pass->report->overview.interval_us;
    if (window->start_us == WINDOW_UNDATED)
        return;
    arena_reset(&pass->meter.arena);
    CellSet cells = cells_group(&pass->meter, &pass->report->grouping, window);
    if (!cells.count)
        return;
    if (pass->report->settings->top)
        keep_shown(&cells, pass->is_shown, pass->report);
    const Interval interval = {
        .start_us = window->start_us,
        .end_us = window->start_us + interval_us,
        .threads = timeline_at(&pass->report->feed->timeline, window->start_us).highest,
        .rows = rows_measure(&pass->meter, &pass->basis, &cells, interval_us),
    };
    pass->visit(pass->context, &interval);
}

bool intervals_visit(const Report *report, const Basis *basis, TimeRange range,
                     IntervalVisitor *visit, void *context, Error *error)
{
    Pass pass = {report, *basis,  meter_new(),
                 visit,  context, memory_new(report->rows.count, sizeof(bool))};
    for (size_t i = 0; i < report->shown.count; i++)
        pass.is_shown[report->shown.items[i] - report->rows.labels] = true;
    pass.basis.is_windowed = true;
    const bool is_done =
        feed_visit(report->feed, range, report->overview.interval_us, measure_window, &pass, error);
    free(pass.is_shown);
    meter_free(&pass.meter);
    return is_done;
}
