/* Builds a report, step by step. */
#include "report/report.h"

#include "common/parallel.h"
#include "report/check/judge.h"
#include "report/comparison.h"
#include "report/notes.h"
#include "report/over_time.h"

static bool reads_again(const ReportSettings *settings)
{
    return settings->selection.run || settings->sections[SECTION_INTERVALS] ||
           settings->saves_summaries || over_time_is_needed(settings);
}

static bool has_saturated(const Cell *cell)
{
    bool found = cell_samples(cell) == UINT64_MAX ||
                 add_saturating(cell->succeeded.sum_us, cell->failed.sum_us) == UINT64_MAX;
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        found |= cell->totals[kind].sum == UINT64_MAX;
    return found;
}

static bool select_cells(Report *report, Error *error)
{
    const Survey *survey = &report->survey;
    if (!survey->total.cell_count)
        return error_set(error, "%s: %s no samples", report->name,
                         survey->cell_count ? "the selected windows hold" : "the summary holds");
    report->grouping =
        grouping_new(sieve_new(&report->settings->selection, &survey->total), &survey->total);
    report->cells = cells_group(report->meter, &report->grouping, &survey->total);
    if (!report->cells.count)
        return error_set(error,
                         "%s: --include and --exclude leave none of its labels, such as \"%.*s\"",
                         report->name, TEXT_ARGS(text_head(survey->total.cells->label, 200)));
    bool is_too_large = has_saturated(report->cells.all);
    for (size_t i = 0; i < report->cells.count; i++)
        is_too_large |= has_saturated(report->cells.labels[i]);
    return !is_too_large ||
           error_set(error, "%s: a count or sum does not fit in 64 bits; select a part of the run",
                     report->name);
}

static uint64_t count_workers(const Report *report)
{
    const WorkerList *workers = &report->feed->header.workers;
    const TimeRange windows = report->survey.windows;
    uint64_t count = 0;
    for (size_t i = 0; i < workers->count; i++) {
        const Span span = workers->items[i].span;
        count += span_is_empty(span)
                     ? time_range_has(report->period.range, WINDOW_UNDATED)
                     : span.first_start_us < windows.to_us && span.last_end_us >= windows.from_us;
    }
    return count;
}

static Overview take_overview(const Report *report)
{
    const Feed *feed = report->feed;
    Overview overview = {
        .span = SPAN_EMPTY,
        .windows = report->survey.windows,
        .interval_us = feed->header.interval_us,
        .metric = feed->header.metric,
        .samples = cell_samples(report->cells.all),
        .threads = timeline_highest(&feed->timeline, report->survey.windows),
        .workers = count_workers(report),
        .trailer = feed->trailer,
    };
    for (size_t i = 0; i < report->cells.count; i++)
        overview.span = span_join(overview.span, report->cells.labels[i]->span);
    overview.runtime_us =
        survey_runtime_us(&report->survey, overview.span, report->settings->selection.whole_windows,
                          overview.interval_us);
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        overview.skipped_rows = add_saturating(overview.skipped_rows, feed->trailer.skipped[cause]);
    return overview;
}

static StartDelay measure_start_delay(Meter *meter, Times delays)
{
    const Basis basis = {.percentiles = {{PERCENT(50), PERCENT(99)}, 2}};
    const Cell cell = {.succeeded = delays};
    const Row row = row_measure(meter, &basis, &cell, 0);
    return (StartDelay){delays.count, row.percentiles[0], row.percentiles[1],
                        row.figures[FIGURE_MAX]};
}

static void measure(Report *report)
{
    const ReportSettings *settings = report->settings;
    report->overview = take_overview(report);
    report->rows =
        rows_measure(report->meter, &settings->basis, &report->cells, report->overview.runtime_us);
    for (size_t i = 0; i < report->rows.count; i++)
        LIST_PUSH(&report->shown, &report->rows.labels[i]);
    rows_arrange(&report->shown, &settings->basis, settings->sort, settings->top);
    report->start_delay = measure_start_delay(report->meter, report->survey.total.start_delay);
    report->fleet = fleet_inspect(&report->feed->header, &report->meter->arena);
    if (settings->sections[SECTION_ERRORS])
        report->failures = failures_list(&report->rows);
}

static bool read_summary(Report *report, const ReportSettings *settings, const char *path,
                         Error *error)
{
    const Selection *selection = &settings->selection;
    *report = (Report){.settings = settings, .meter = NEW(Meter), .feed = NEW(Feed)};
    *report->meter = meter_new();
    meter_allow_threads(report->meter, parallel_core_count());
    if (!feed_open(report->feed, path, selection->interval_us, reads_again(settings), error))
        return false;
    report->name = report->feed->file.name;
    if (!period_select(&report->period, report->feed, selection, error) ||
        !survey_take(&report->survey, report->feed, report->period.range, error) ||
        !select_cells(report, error))
        return false;
    measure(report);
    return true;
}

static bool finish(Report *report, Error *error)
{
    if (!checks_admit(report, error))
        return false;
    Watch *watch = watch_new(report);
    const bool is_done =
        !over_time_is_needed(report->settings) || over_time_measure(report, watch, error);
    if (is_done) {
        checks_judge(report, watch);
        notes_collect(report);
    }
    watch_free(watch);
    return is_done;
}

static bool add_baseline(Report *report, Error *error)
{
    report->baseline = NEW(Report);
    report->baseline_settings = NEW(ReportSettings);
    *report->baseline_settings = comparison_settings(report->settings);
    if (!read_summary(report->baseline, report->baseline_settings, report->settings->baseline_path,
                      error) ||
        !finish(report->baseline, error))
        return error_prefix(error, "--baseline ");
    return comparison_pair(report, error);
}

bool report_build(Report *report, const ReportSettings *settings, const char *path, Error *error)
{
    return read_summary(report, settings, path, error) &&
           (!settings->baseline_path || add_baseline(report, error)) && finish(report, error);
}

static void free_parts(Report *report)
{
    free(report->shown.items);
    free(report->notes.items);
    free(report->failures.items);
    free(report->checks.items);
    free(report->pairings.items);
    sieve_free(report->grouping.sieve);
    survey_free(&report->survey);
    feed_close(report->feed);
    meter_free(report->meter);
    free(report->feed);
    free(report->meter);
}

void report_free(Report *report)
{
    if (!report->feed)
        return;
    if (report->baseline)
        free_parts(report->baseline);
    free(report->baseline);
    free(report->baseline_settings);
    free_parts(report);
}
