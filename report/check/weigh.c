#include "report/check/weigh.h"

#include "report/check/noise.h"
#include "report/check/target.h"
#include "report/comparison.h"
#include "report/number.h"

static double measure(const Side *side, const Check *check, const Cell *cell, Way way)
{
    const Report *report = side->report;
    return check_measure(check, report->meter, &report->settings->basis, cell,
                         report->overview.runtime_us, way);
}

void judge_say_value(Judge *judge, const Check *check, double value)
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
    return OUTCOME_NO_DATA;
}

static Outcome judge_limit(Judge *judge, const Check *check, const Cell *cell, Way way)
{
    const double value = measure(&judge->now, check, cell, way);
    if (isnan(value))
        return say_no_data(judge, check, cell, "");
    judge_say_value(judge, check, value);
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
    judge_say_value(judge, check, before);
    buffer_append(&judge->finding, TEXT(" -> "));
    judge_say_value(judge, check, now);
    buffer_printf(&judge->finding, " (%s%s)", number_change(change).text,
                  verdict != VERDICT_UNSURE ? ""
                  : check_holds(check, change)
                      ? ", too few samples to tell"
                      : ", within sampling noise: too few samples to tell");
    return (Outcome){verdict, change};
}

Outcome weigh_cell(Judge *judge, const Check *check, const Cell *old, const Cell *cell)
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
