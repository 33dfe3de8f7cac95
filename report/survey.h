/* The first pass over a summary: adds up the windows of a range, and finds the runs. */
#pragma once

#include "common/summary/window_sum.h"
#include "report/feed.h"

/* A longer silence is no part of the runtime, and parts one run from the next. */
#define LONGEST_PAUSE_US (300 * US_PER_S)

typedef struct {
    Span span;
    TimeRange windows; /* at the summary's own window length */
} Run;

typedef LIST(Run) RunList;

/* The run's windows at a length that is a multiple of the summary's own. */
static inline TimeRange run_windows_at(const Run *run, int64_t interval_us)
{
    return (TimeRange){window_start_of(run->windows.from_us, interval_us),
                       window_start_of(run->windows.to_us - 1, interval_us) + interval_us};
}

typedef struct {
    RunList runs;      /* of the whole summary */
    size_t cell_count; /* likewise */
    Window total;      /* of the range */
    TimeRange windows; /* from its first dated window with samples to its last; zero if none */
    Window undated;    /* the undated samples, if the range leaves them out */
    WindowSum *total_sum, *undated_sum;
} Survey;

/* survey_free is needed from here on. */
MUST_CHECK bool survey_take(Survey *survey, Feed *feed, TimeRange range, Error *error);
void survey_free(Survey *survey);

/* The silence between the run `before` and the next, as long as both reach into `span`; else 0. */
int64_t survey_gap_us(const Survey *survey, size_t before, Span span);
/* The length of a span less the gaps in it, or with `whole_windows` that of the range's windows. */
int64_t survey_runtime_us(const Survey *survey, Span span, bool whole_windows, int64_t interval_us);
