#include "report/period.h"

#include <inttypes.h>

#include "common/duration.h"
#include "common/summary/workers.h"
#include "common/timestamp.h"
#include "report/number.h"
#include "report/round_duration.h"

static bool select_run(Period *period, Span *span, Feed *feed, uint32_t wanted, Error *error)
{
    Survey survey;
    bool is_found = survey_take(&survey, feed, (TimeRange){0}, error);
    const size_t number = wanted == RUN_LAST ? MAX(survey.runs.count, 1) : wanted;
    if (is_found && number > survey.runs.count)
        is_found = error_set(error,
                             "%s: there is no run %zu, only %zu; runs are parted by over five "
                             "minutes of silence",
                             feed->file.name, number, survey.runs.count);
    if (is_found) {
        period->run = survey.runs.items[number - 1].windows;
        period->run_number = (uint32_t)number;
        *span = survey.runs.items[number - 1].span;
    }
    survey_free(&survey);
    return is_found;
}

static int64_t instant_of(Moment moment, Span span, int64_t otherwise_us)
{
    switch (moment.kind) {
    case MOMENT_AFTER_START:
        return span.first_start_us + moment.us;
    case MOMENT_BEFORE_END:
        return span.last_end_us - moment.us;
    case MOMENT_INSTANT:
        return moment.us;
    default:
        return otherwise_us;
    }
}

static bool refuse_edges(const Feed *feed, Span span, TimeRange asked, Error *error)
{
    const TimeRange left =
        time_range_overlap(asked, (TimeRange){span.first_start_us, span.last_end_us});
    if (left.from_us >= left.to_us)
        return error_set(
            error,
            "%s: --from and --to leave nothing of the run, which lasted %s, "
            "from %s to %s",
            feed->file.name, number_duration(span.last_end_us - span.first_start_us).text,
            timestamp_format(span.first_start_us).text, timestamp_format(span.last_end_us).text);
    return error_set(error,
                     "%s: no whole window of %s lies between --from and --to; run ts-reduce with "
                     "-i %s",
                     feed->file.name, duration_format(feed->header.interval_us).text,
                     duration_format(round_duration_within((left.to_us - left.from_us) / 10)).text);
}

/* The edges move inwards to whole windows, so that no sample from outside them is counted. */
static bool select_edges(Period *period, Span span, const Feed *feed, const Selection *selection,
                         Error *error)
{
    if (span_is_empty(span))
        return error_set(error, "%s: no sample has a time, so --from and --to cannot select any",
                         feed->file.name);
    const int64_t interval_us = feed->header.interval_us;
    const TimeRange asked = {instant_of(selection->from, span, 0),
                             instant_of(selection->to, span, INT64_MAX)};
    TimeRange edges = {window_start_of(span.first_start_us, interval_us),
                       window_start_of(span.last_end_us, interval_us) + interval_us};
    if (asked.from_us > span.first_start_us)
        edges.from_us = window_start_of(asked.from_us + interval_us - 1, interval_us);
    if (asked.to_us < span.last_end_us)
        edges.to_us = window_start_of(MAX(asked.to_us, 0), interval_us);
    period->range = time_range_overlap(period->range, edges);
    return period->range.from_us < period->range.to_us || refuse_edges(feed, span, asked, error);
}

bool period_select(Period *period, Feed *feed, const Selection *selection, Error *error)
{
    *period = (Period){.run = TIME_RANGE_ALL};
    Span span = workers_span(&feed->header.workers);
    if (selection->run && !select_run(period, &span, feed, selection->run, error))
        return false;
    period->range = period->run;
    if (feed->header.is_peak_only) /* as -t does, leave out the undated window */
        period->range.from_us = MAX(period->range.from_us, 0);
    if ((selection->from.kind || selection->to.kind) &&
        !select_edges(period, span, feed, selection, error))
        return false;
    if (!selection->threads)
        return true;
    if (!timeline_find_peak(&feed->timeline, selection->threads, period->range, &period->peak,
                            error))
        return error_prefix(error, "%s: ", feed->file.name);
    period->range = period->peak.range;
    return true;
}
