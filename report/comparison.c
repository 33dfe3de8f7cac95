#include "report/comparison.h"

ReportSettings comparison_settings(const ReportSettings *settings)
{
    ReportSettings own = {
        .selection = settings->selection,
        .basis = settings->basis,
        .sections[SECTION_CHART] = settings->sections[SECTION_CHART],
        .sections[SECTION_BY_THREADS] =
            settings->sections[SECTION_CHART] && settings->sections[SECTION_BY_THREADS],
        .chart_points = settings->chart_points,
        .chart_labels = settings->chart_labels,
        .levels_cover_run = settings->levels_cover_run,
        .sort = settings->sort,
    };
    Selection *selection = &own.selection;
    if (selection->from.kind == MOMENT_INSTANT)
        selection->from.kind = MOMENT_NONE;
    if (selection->to.kind == MOMENT_INSTANT)
        selection->to.kind = MOMENT_NONE;
    if (selection->run)
        selection->run = RUN_LAST;
    return own;
}

bool comparison_pair(Report *report, Error *error)
{
    const Report *baseline = report->baseline;
    if (baseline->overview.metric != report->overview.metric)
        return error_set(error,
                         "%s holds %s times and %s holds %s times; reduce both with one --metric",
                         baseline->name, metric_name(baseline->overview.metric), report->name,
                         metric_name(report->overview.metric));
    for (size_t i = 0; i < report->shown.count; i++) {
        const Row *now = report->shown.items[i];
        const Text label = now->cell->label;
        LIST_PUSH(&report->pairings, (Pairing){label, rows_find(&baseline->rows, label), now});
    }
    for (size_t i = 0; i < baseline->rows.count; i++) {
        const Row *before = &baseline->rows.labels[i];
        if (!rows_find(&report->rows, before->cell->label))
            LIST_PUSH(&report->pairings, (Pairing){before->cell->label, before, NULL});
    }
    LIST_PUSH(&report->pairings,
              (Pairing){TEXT(ALL_LABEL), &baseline->rows.all, &report->rows.all});
    return true;
}

double change_percent(double before, double now)
{
    if (before == now)
        return 0;
    return before == 0 && !isnan(now) ? INFINITY : (now - before) * 100 / before;
}

double pairing_change(const Pairing *pairing, const Basis *basis, Figure figure)
{
    if (!pairing->before || !pairing->now)
        return NAN;
    return change_percent(row_figure(pairing->before, basis, figure),
                          row_figure(pairing->now, basis, figure));
}

const char *pairing_status(const Pairing *pairing)
{
    return !pairing->before ? "new" : !pairing->now ? "gone" : "";
}
