/* Refuses checks whose outcome would depend on where the wall clock put the edges of windows. */
#include <inttypes.h>

#include "common/duration.h"
#include "report/check/judge.h"
#include "report/round_duration.h"

enum { LEAST_WINDOWS = 5 };

static bool suggest_interval(const Report *report, int64_t length_us, Error *error)
{
    const int64_t interval_us =
        round_duration_within(MIN(length_us / LEAST_WINDOWS, report->overview.interval_us) / 2);
    const Error cause = *error;
    return error_usage(error, "%s: %s; %s -i %s", report->name, cause.message,
                       interval_us % report->feed->stored_interval_us ? "run ts-reduce with"
                                                                      : "use",
                       duration_format(interval_us).text);
}

static bool was_cut(const Report *report)
{
    const Selection *selection = &report->settings->selection;
    return selection->threads || selection->from.kind || selection->to.kind ||
           report->feed->header.is_peak_only;
}

static bool has_enough_windows(const Report *report, Error *error)
{
    const Overview *overview = &report->overview;
    const int64_t windows =
        (overview->windows.to_us - overview->windows.from_us) / overview->interval_us;
    if (windows >= LEAST_WINDOWS || !was_cut(report))
        return true;
    error_usage(error,
                "the selected period has only %" PRId64 " window%s of %s, so checks on it would "
                "depend on the wall clock, and they need %d",
                windows, windows == 1 ? "" : "s", duration_format(overview->interval_us).text,
                LEAST_WINDOWS);
    return suggest_interval(report, overview->runtime_us, error);
}

bool checks_admit(const Report *report, Error *error)
{
    const CheckList *checks = &report->settings->checks;
    const Overview *overview = &report->overview;
    if (checks->count && !has_enough_windows(report, error))
        return false;
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        if (check->is_relative && !has_enough_windows(report->baseline, error))
            return false;
        if (check->for_us && check->for_us < overview->interval_us) {
            error_usage(error, "'%.200s': a breach that short can hide in a window of %s",
                        check->text, duration_format(overview->interval_us).text);
            return suggest_interval(report, 2 * check->for_us, error);
        }
    }
    return true;
}
