#include "report/check/judge.h"

#include <inttypes.h>

#include "common/timestamp.h"
#include "report/check/noise.h"
#include "report/check/target.h"
#include "report/comparison.h"
#include "report/number.h"

/* The report, or its baseline, as the checks see it. */
typedef struct {
    const Report *report;
    CellSet with_undated_failures;
    WindowSum *sum;
} Side;

typedef struct {
    Side now, before;
    Watch *watch;
    Buffer finding;
} Judge;

typedef struct {
    Verdict verdict;
    double value;
} Outcome;

static const Outcome no_data = {VERDICT_FAIL, NAN};

/* Requests that failed before they could start have no time, so no period would hold them. */
static Side side_new(const Report *report)
{
    const Window *undated = &report->survey.undated;
    if (!undated->cell_count)
        return (Side){report, report->cells, NULL};
    Side side = {report, .sum = window_sum_new()};
    window_sum_add(side.sum, &report->survey.total);
    for (size_t i = 0; i < undated->cell_count; i++) {
        Cell failures = undated->cells[i];
        failures.succeeded = (Times){0};
        if (failures.failed.count)
            window_sum_add(side.sum, &(Window){.cells = &failures, .cell_count = 1});
    }
    const Window total = window_sum_drain(side.sum, WINDOW_UNDATED);
    side.with_undated_failures = cells_group(report->meter, &report->grouping, &total);
    return side;
}

static bool is_on_errors(const Check *check)
{
    return check->figure.kind == FIGURE_ERRORS || check->figure.kind == FIGURE_ERROR_PERCENT;
}

static const CellSet *cells_for(const Side *side, const Check *check)
{
    return is_on_errors(check) && !check->for_us ? &side->with_undated_failures
                                                 : &side->report->cells;
}

static double measure(const Side *side, const Check *check, const Cell *cell, Way way)
{
    const Report *report = side->report;
    return check_measure(check, report->meter, &report->settings->basis, cell,
                         report->overview.runtime_us, way);
}

static void say_value(Judge *judge, const Check *check, double value)
{
    const Unit unit = figure_unit(check->figure);
    buffer_printf(&judge->finding, "%s%s", number_format(value, unit, NUMBER_PRECISE).text,
                  figure_is_time(check->figure) ? "ms"
                  : unit == UNIT_PERCENT        ? "%"
                                                : "");
}

static Outcome say_no_data(Judge *judge, const Check *check, const Cell *cell, const char *where)
{
    const char *cause = "the results do not give it";
    if (figure_is_time(check->figure) && !cell->succeeded.count)
        cause = "no request succeeded";
    else if (cell->succeeded.batched || cell->failed.batched)
        cause = "some rows stand for many samples";
    buffer_printf(&judge->finding, "no data%s: %s", where, cause);
    return no_data;
}

static Outcome judge_limit(Judge *judge, const Check *check, const Cell *cell, Way way)
{
    const double value = measure(&judge->now, check, cell, way);
    if (isnan(value))
        return say_no_data(judge, check, cell, "");
    say_value(judge, check, value);
    return (Outcome){check_holds(check, value) ? VERDICT_PASS : VERDICT_FAIL, value};
}

static Confidence confidence(const Side *side, const Check *check, const Cell *cell, Way way)
{
    const Report *report = side->report;
    const View view = check_view(check, &report->settings->basis, cell, way);
    return noise_confidence(report->meter, &view.basis, &view.cell, report->overview.runtime_us,
                            check->figure);
}

/* A breach counts if the two intervals lie apart. Where the check demands a gain, standing still
 * is a breach too, so the baseline's interval is first moved by that gain. */
static Verdict weigh_change(const Check *check, double change, Confidence before, Confidence now)
{
    const bool is_ceiling =
        check->relation == RELATION_BELOW || check->relation == RELATION_AT_MOST;
    const double demanded = is_ceiling ? fmin(check->limit, 0) : fmax(check->limit, 0);
    const double reference = (is_ceiling ? before.high : before.low) * (1 + demanded / 100);
    const double nearest = is_ceiling ? now.low : now.high;
    if (check_holds(check, change))
        return isfinite(reference) && isfinite(nearest) ? VERDICT_PASS : VERDICT_UNSURE;
    return (is_ceiling ? nearest > reference : nearest < reference) ? VERDICT_FAIL : VERDICT_UNSURE;
}

static Outcome judge_change(Judge *judge, const Check *check, const Cell *old, const Cell *cell,
                            Way way)
{
    const double before = measure(&judge->before, check, old, way);
    const double now = measure(&judge->now, check, cell, way);
    if (isnan(now))
        return say_no_data(judge, check, cell, "");
    if (isnan(before))
        return say_no_data(judge, check, old, " in the baseline");
    const double change = change_percent(before, now);
    const Verdict verdict = weigh_change(check, change, confidence(&judge->before, check, old, way),
                                         confidence(&judge->now, check, cell, way));
    say_value(judge, check, before);
    buffer_append(&judge->finding, TEXT(" -> "));
    say_value(judge, check, now);
    buffer_printf(&judge->finding, " (%s%s)", number_change(change).text,
                  verdict != VERDICT_UNSURE ? ""
                  : check_holds(check, change)
                      ? ", too few samples to tell"
                      : ", within sampling noise: too few samples to tell");
    return (Outcome){verdict, change};
}

/* `old` is null unless the check is on a change. */
static Outcome judge_both_ways(Judge *judge, const Check *check, const Cell *old, const Cell *cell)
{
    const Way ways = MAX(check_way_count(check, cell), check_way_count(check, old ? old : cell));
    Outcome worst = {0};
    for (Way way = 0; way < ways && !isnan(worst.value); way++) {
        const size_t said = judge->finding.size;
        buffer_append(&judge->finding, way ? TEXT("; with failures ") : TEXT(""));
        const Outcome outcome =
            old ? judge_change(judge, check, old, cell, way) : judge_limit(judge, check, cell, way);
        if (way && outcome.value == worst.value && outcome.verdict == worst.verdict)
            judge->finding.size = said;
        if (way == 0 || outcome.verdict > worst.verdict)
            worst = outcome;
    }
    return worst;
}

/* Undated failures lie in no window, so they are held to the limit over the whole period. */
static bool undated_failures_break(Judge *judge, const Check *check, const Cell *cell,
                                   uint64_t dated_failures)
{
    const CellSet *cells = &judge->now.with_undated_failures;
    const Cell *whole =
        cell == judge->now.report->cells.all ? cells->all : cells_find(cells, cell->label);
    const uint64_t count = whole->failed.count - dated_failures;
    const double value = check->figure.kind == FIGURE_ERRORS
                             ? (double)count
                             : 100 * (double)count / (double)cell_samples(whole);
    if (!check_holds(check, 0) || check_holds(check, value))
        return false;
    buffer_printf(&judge->finding, "; undated failures alone break the limit: %" PRIu64, count);
    return true;
}

static Outcome judge_sustained(Judge *judge, const Check *check, const Cell *cell, size_t place)
{
    const Report *report = judge->now.report;
    const size_t index = (size_t)(check - report->settings->checks.items);
    const Breach breach = watch_longest(judge->watch, index, place);
    const int64_t length_us = breach.to_us - breach.from_us;
    if (span_is_empty(cell->span)) {
        buffer_append(&judge->finding, TEXT("no data: no sample has a time"));
        return no_data;
    }
    const Outcome overall = judge_both_ways(judge, check, NULL, cell);
    if (isnan(overall.value))
        return overall;
    buffer_append(&judge->finding, TEXT(" overall; "));
    if (length_us) {
        buffer_printf(&judge->finding, "the longest breach lasted %s from %s and reached ",
                      number_duration(length_us).text, timestamp_format(breach.from_us).text);
        say_value(judge, check, breach.worst);
    } else {
        buffer_append(&judge->finding, TEXT("never breached"));
    }
    Verdict verdict = VERDICT_PASS;
    if (report->overview.runtime_us < check->for_us) {
        buffer_printf(&judge->finding, " (the whole period is only %s)",
                      number_duration(report->overview.runtime_us).text);
        verdict = length_us ? VERDICT_UNSURE : VERDICT_PASS;
    }
    if (length_us >= check->for_us ||
        (is_on_errors(check) &&
         undated_failures_break(judge, check, cell, watch_failures(judge->watch, index, place))))
        verdict = VERDICT_FAIL;
    return (Outcome){verdict, length_us ? breach.worst : overall.value};
}

static Outcome judge_target(Judge *judge, const Check *check, size_t place)
{
    const CellSet *cells = cells_for(&judge->now, check);
    const Cell *cell = target_cell(cells, place);
    if (check->for_us)
        return judge_sustained(judge, check, cell, place);
    if (!check->is_relative)
        return judge_both_ways(judge, check, NULL, cell);
    const CellSet *old_cells = cells_for(&judge->before, check);
    const Cell *old = cell == cells->all ? old_cells->all : cells_find(old_cells, cell->label);
    if (old)
        return judge_both_ways(judge, check, old, cell);
    /* A new label must not fail every check on each label until the baseline is renewed. */
    buffer_append(&judge->finding, TEXT("no data: the baseline has no such label"));
    return (Outcome){check->subject == SUBJECT_EACH_LABEL ? VERDICT_UNSURE : VERDICT_FAIL, NAN};
}

static Outcome judge_run(Judge *judge, const Check *check)
{
    const Overview *overview = &judge->now.report->overview;
    const bool is_runtime = check->subject == SUBJECT_RUNTIME;
    const uint64_t count = check->subject == SUBJECT_WORKERS   ? overview->workers
                           : check->subject == SUBJECT_THREADS ? overview->threads
                                                               : overview->skipped_rows;
    const double value = is_runtime ? seconds_of(overview->runtime_us) : (double)count;
    buffer_printf(&judge->finding, "%s%s",
                  (is_runtime ? number_seconds(overview->runtime_us) : number_count(count)).text,
                  is_runtime ? "s" : "");
    return (Outcome){check_holds(check, value) ? VERDICT_PASS : VERDICT_FAIL, value};
}

static Outcome say_no_label(Judge *judge, const Check *check)
{
    const Cell *alike = target_find_alike(&judge->now.report->cells, text_of(check->label));
    buffer_printf(&judge->finding, "no data: there is no label \"%s\"", check->label);
    if (alike)
        buffer_printf(&judge->finding, "; did you mean \"%.*s\"?", TEXT_ARGS(alike->label));
    return no_data;
}

static void record(Judge *judge, Report *report, const Check *check, Text label, Outcome outcome)
{
    Arena *arena = &report->meter->arena;
    const bool is_incomplete = report->overview.trailer.is_incomplete;
    if (is_incomplete ||
        (check->is_relative && judge->before.report->overview.trailer.is_incomplete)) {
        buffer_printf(&judge->finding, "; the %s is incomplete",
                      is_incomplete ? "run" : "baseline");
        outcome.verdict = VERDICT_FAIL;
    }
    const Text name =
        check->subject == SUBJECT_EACH_LABEL
            ? arena_printf(arena, "%.*s:%s", TEXT_ARGS(label), check->text + check->rule_at)
            : text_of(check->text);
    LIST_PUSH(&report->checks, (CheckResult){name, outcome.verdict, outcome.value,
                                             arena_copy(arena, buffer_text(&judge->finding))});
    report->verdict = MAX(report->verdict, outcome.verdict);
    judge->finding.size = 0;
}

/* A label that the run has lost has a rate of 0, and its other figures cannot be known. */
static void judge_gone_labels(Judge *judge, Report *report, const Check *check)
{
    const CellSet *old_cells = cells_for(&judge->before, check);
    const FigureKind kind = check->figure.kind;
    const Cell nothing = {.span = SPAN_EMPTY};
    for (size_t i = 0; i < old_cells->count; i++) {
        const Cell *old = old_cells->labels[i];
        if (cells_find(cells_for(&judge->now, check), old->label))
            continue;
        Outcome outcome = {VERDICT_UNSURE, NAN};
        if (kind == FIGURE_TPS || kind == FIGURE_REQUESTS)
            outcome = judge_both_ways(judge, check, old, &nothing);
        else
            buffer_append(&judge->finding, TEXT("no data: only the baseline has this label"));
        record(judge, report, check, old->label, outcome);
    }
}

static void judge_check(Judge *judge, Report *report, const Check *check)
{
    if (check->subject > SUBJECT_EACH_LABEL) {
        record(judge, report, check, TEXT(""), judge_run(judge, check));
        return;
    }
    const CellSet *cells = cells_for(&judge->now, check);
    const Targets targets = check_targets(check, cells);
    if (targets.first == targets.end)
        record(judge, report, check, TEXT(""), say_no_label(judge, check));
    for (size_t place = targets.first; place < targets.end; place++)
        record(judge, report, check, target_cell(cells, place)->label,
               judge_target(judge, check, place));
    if (check->is_relative && check->subject == SUBJECT_EACH_LABEL)
        judge_gone_labels(judge, report, check);
}

void checks_judge(Report *report, Watch *watch)
{
    const CheckList *checks = &report->settings->checks;
    if (!checks->count)
        return;
    Judge judge = {side_new(report), side_new(report->baseline ? report->baseline : report),
                   .watch = watch};
    for (size_t i = 0; i < checks->count; i++)
        judge_check(&judge, report, &checks->items[i]);
    window_sum_free(judge.now.sum);
    window_sum_free(judge.before.sum);
    buffer_free(&judge.finding);
}
