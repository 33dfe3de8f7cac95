#include "report/notes.h"

#include <inttypes.h>

#include "common/duration.h"
#include "common/timestamp.h"
#include "report/number.h"

/* Of one kind of note, so that a report with thousands stays readable. */
enum { NAMED_LIMIT = 5 };

#define ADD(report, is_warning, ...) \
    LIST_PUSH(&(report)->notes,      \
              (Note){is_warning, arena_printf(&(report)->meter->arena, __VA_ARGS__)})
#define NOTE(report, ...) ADD(report, false, __VA_ARGS__)
#define WARN(report, ...) ADD(report, true, __VA_ARGS__)

static void note_losses(Report *report)
{
    const Overview *overview = &report->overview;
    if (overview->trailer.is_incomplete)
        WARN(report, "the run is incomplete: it was interrupted, or its results were cut short");
    if (!overview->skipped_rows)
        return;
    Buffer causes = {0};
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++) {
        if (overview->trailer.skipped[cause])
            buffer_printf(&causes, "%s%s: %" PRIu64, causes.size ? ", " : "",
                          skip_cause_name(cause), overview->trailer.skipped[cause]);
    }
    WARN(report, "%" PRIu64 " %s skipped (%s)", overview->skipped_rows,
         overview->skipped_rows == 1 ? "row was" : "rows were", buffer_string(&causes));
    buffer_free(&causes);
}

static void note_workers(Report *report)
{
    size_t troubled = 0;
    for (size_t i = 0; i < report->fleet.count; i++) {
        const FleetMember *member = &report->fleet.members[i];
        if (member->trouble.size && ++troubled <= NAMED_LIMIT)
            WARN(report, "%s%.*s %.*s", member->worker->host.size ? "worker " : "",
                 TEXT_ARGS(member->name), TEXT_ARGS(member->trouble));
    }
    if (troubled > NAMED_LIMIT)
        WARN(report, "%zu more of the %zu workers are out of step; --workers lists them",
             troubled - NAMED_LIMIT, report->fleet.count);
}

static void note_period(Report *report)
{
    const Selection *selection = &report->settings->selection;
    const Overview *overview = &report->overview;
    if (selection->run)
        NOTE(report, "this is run %" PRIu32 " of %zu", report->period.run_number,
             report->survey.runs.count);
    if (selection->run || selection->from.kind || selection->to.kind)
        NOTE(report, "the figures cover the %s windows from %s to %s",
             duration_format(overview->interval_us).text,
             timestamp_format(overview->windows.from_us).text,
             timestamp_format(overview->windows.to_us).text);
    if (report->period.peak.is_reached_again)
        NOTE(report,
             "a later period reaches %" PRIu32
             " threads again, and is left out; --from %s selects it",
             selection->threads, timestamp_format(report->period.peak.again_us).text);
    const Window *undated = &report->survey.undated;
    uint64_t failures = 0;
    for (size_t i = 0; i < undated->cell_count; i++)
        failures = add_saturating(failures, undated->cells[i].failed.count);
    if (undated->cell_count)
        ADD(report, failures > 0,
            "undated samples (stamped 0) are left out: %" PRIu64 ", of which %" PRIu64 " failed",
            window_samples(undated), failures);
}

static void note_gaps(Report *report)
{
    const Survey *survey = &report->survey;
    size_t gaps = 0;
    for (size_t i = 0; i + 1 < survey->runs.count; i++) {
        const int64_t gap_us = survey_gap_us(survey, i, report->overview.span);
        if (gap_us && ++gaps <= NAMED_LIMIT)
            NOTE(report,
                 "the runtime leaves out a gap of %s, from %s to %s; --run %zu or --run %zu "
                 "selects one side",
                 number_duration(gap_us).text,
                 timestamp_format(survey->runs.items[i].span.last_end_us).text,
                 timestamp_format(survey->runs.items[i + 1].span.first_start_us).text, i + 1,
                 i + 2);
    }
    if (gaps > NAMED_LIMIT)
        NOTE(report, "the runtime leaves out %zu more such gaps", gaps - NAMED_LIMIT);
}

static void note_labels(Report *report)
{
    const Cell *subresult = NULL, *batched = NULL;
    for (size_t i = report->cells.count; i-- > 0;) {
        const Cell *cell = report->cells.labels[i];
        if (sieve_is_subresult(report->grouping.sieve, cell->label))
            subresult = cell;
        if (cell_times(&report->settings->basis, cell).batched)
            batched = cell;
    }
    if (subresult)
        NOTE(report,
             "labels such as \"%.*s\" look like sub-results, which ALL counts beside their "
             "parents; --no-subresults leaves them out",
             TEXT_ARGS(subresult->label));
    if (batched)
        NOTE(report,
             "labels such as \"%.*s\" have rows that stand for many samples (SampleCount), "
             "so their percentiles cannot be known",
             TEXT_ARGS(batched->label));
    if (report->shown.count < report->rows.count)
        NOTE(report, "%zu of the %zu labels are shown, and ALL covers them all",
             report->shown.count, report->rows.count);
}

static void note_basis(Report *report)
{
    if (report->overview.metric != METRIC_ELAPSED)
        NOTE(report, "the times are %s times, not elapsed times",
             metric_name(report->overview.metric));
    if (report->settings->basis.is_jmeter)
        NOTE(report, "the figures follow JMeter's dashboard: times include failures, percentiles "
                     "are interpolated, and each label's rates are over its own span");
}

static void note_baseline(Report *report)
{
    const Report *baseline = report->baseline;
    for (size_t i = 0; i < baseline->notes.count; i++) {
        if (baseline->notes.items[i].is_warning)
            WARN(report, "in the baseline, %.*s", TEXT_ARGS(baseline->notes.items[i].text));
    }
}

void notes_collect(Report *report)
{
    note_losses(report);
    note_workers(report);
    note_period(report);
    note_gaps(report);
    note_labels(report);
    note_basis(report);
    if (report->baseline)
        note_baseline(report);
}
