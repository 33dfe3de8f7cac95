/* Goes through the checks and the labels that each is on, and records the results. */
#include "report/check/judge.h"

#include "report/check/sustained.h"
#include "report/check/target.h"
#include "report/number.h"

static Outcome judge_target(Judge *judge, const Check *check, size_t place)
{
    const CellSet *cells = side_cells(&judge->now, check);
    const Cell *cell = target_cell(cells, place);
    if (check->for_us)
        return sustained_judge(judge, check, cell, place);
    if (!check->is_relative)
        return weigh_cell(judge, check, NULL, cell);
    const CellSet *old_cells = side_cells(&judge->before, check);
    const Cell *old = cell == cells->all ? old_cells->all : cells_find(old_cells, cell->label);
    if (old)
        return weigh_cell(judge, check, old, cell);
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
    return OUTCOME_NO_DATA;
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
    const CellSet *old_cells = side_cells(&judge->before, check);
    const FigureKind kind = check->figure.kind;
    const Cell nothing = {.span = SPAN_EMPTY};
    for (size_t i = 0; i < old_cells->count; i++) {
        const Cell *old = old_cells->labels[i];
        if (cells_find(side_cells(&judge->now, check), old->label))
            continue;
        Outcome outcome = {VERDICT_UNSURE, NAN};
        if (kind == FIGURE_TPS || kind == FIGURE_REQUESTS)
            outcome = weigh_cell(judge, check, old, &nothing);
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
    const CellSet *cells = side_cells(&judge->now, check);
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
    side_free(&judge.now);
    side_free(&judge.before);
    buffer_free(&judge.finding);
}
