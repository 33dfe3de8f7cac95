#include "report/check/sustained.h"

#include <inttypes.h>

#include "common/timestamp.h"
#include "report/number.h"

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

Outcome sustained_judge(Judge *judge, const Check *check, const Cell *cell, size_t place)
{
    const Report *report = judge->now.report;
    const size_t index = (size_t)(check - report->settings->checks.items);
    const Breach breach = watch_longest(judge->watch, index, place);
    const int64_t length_us = breach.to_us - breach.from_us;
    if (span_is_empty(cell->span)) {
        buffer_append(&judge->finding, TEXT("no data: no sample has a time"));
        return OUTCOME_NO_DATA;
    }
    const Outcome overall = weigh_cell(judge, check, NULL, cell);
    if (isnan(overall.value))
        return overall;
    buffer_append(&judge->finding, TEXT(" overall; "));
    if (length_us) {
        buffer_printf(&judge->finding, "the longest breach lasted %s from %s and reached ",
                      number_duration(length_us).text, timestamp_format(breach.from_us).text);
        judge_say_value(judge, check, breach.worst);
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
        (check_is_on_errors(check) &&
         undated_failures_break(judge, check, cell, watch_failures(judge->watch, index, place))))
        verdict = VERDICT_FAIL;
    return (Outcome){verdict, length_us ? breach.worst : overall.value};
}
