/* The threads of all workers together over time, and the peak period that -t picks from them.
 * Time and memory follow the windows with samples, however long the silences between them. */
#pragma once

#include "common/error.h"
#include "common/summary/model.h"

/* The windows that start from `from_us` up to but not including `to_us`. */
typedef struct {
    int64_t from_us, to_us;
} TimeRange;

/* The one range that holds the undated window. */
#define TIME_RANGE_ALL ((TimeRange){WINDOW_UNDATED, INT64_MAX})

static inline bool time_range_has(TimeRange range, int64_t window_start_us)
{
    return window_start_us >= range.from_us && window_start_us < range.to_us;
}

static inline TimeRange time_range_overlap(TimeRange a, TimeRange b)
{
    return (TimeRange){MAX(a.from_us, b.from_us), MIN(a.to_us, b.to_us)};
}

/* What holds for each window from `start_us` up to the next step. Between its first and last
 * sample a silent worker counts with the highest count of its last active window. */
typedef struct {
    int64_t start_us;
    uint64_t starting, highest; /* sums over the workers */
    bool has_samples;
} ThreadStep;

/* Ascending, and the last step is all zero. Free `items`. */
typedef LIST(ThreadStep) ThreadTimeline;

ThreadTimeline timeline_build(const SummaryHeader *header);
ThreadStep timeline_at(const ThreadTimeline *timeline, int64_t window_start_us);
uint64_t timeline_highest(const ThreadTimeline *timeline, TimeRange range);

typedef struct {
    TimeRange range;
    bool is_reached_again;
    int64_t again_us; /* the start of the first later window that reaches the count */
} Peak;

/* From the first window with samples that starts with at least `threads`, up to the first later
 * one that starts with at most three quarters of them. If none starts with so many, the highest
 * counts decide. Fails, naming the highest count, if those do not reach it either. */
MUST_CHECK bool timeline_find_peak(const ThreadTimeline *timeline, uint32_t threads,
                                   TimeRange within, Peak *peak, Error *error);
