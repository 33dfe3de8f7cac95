#include "common/summary/timeline.h"

#include <inttypes.h>

#include "common/intern.h"
#include "common/summary/workers.h"

typedef struct {
    int64_t starting, highest, active_workers;
} Load;

typedef struct {
    int64_t at_us;
    Load difference;
} Change;

/* Workers change at the same instants, so there is one entry an instant and not one a worker. */
typedef struct {
    InternTable instants;
    LIST(Change) list;
} Changes;

static void load_add(Load *sum, Load more)
{
    sum->starting += more.starting;
    sum->highest += more.highest;
    sum->active_workers += more.active_workers;
}

static void change_load(Changes *changes, int64_t at_us, Load *load, Load next)
{
    const Load difference = {next.starting - load->starting, next.highest - load->highest,
                             next.active_workers - load->active_workers};
    if (!difference.starting && !difference.highest && !difference.active_workers)
        return;
    const uint32_t id = intern(&changes->instants, (Text){(const char *)&at_us, sizeof at_us});
    if (id >= changes->list.count)
        LIST_PUSH(&changes->list, (Change){at_us, difference});
    else
        load_add(&changes->list.items[id].difference, difference);
    *load = next;
}

static void add_worker(Changes *changes, const Worker *worker, int64_t interval_us)
{
    Load load = {0};
    int64_t end_us = 0;
    for (ThreadCursor cursor = thread_cursor(worker, interval_us); thread_cursor_next(&cursor);) {
        const ThreadCount count = cursor.count;
        if (load.active_workers && count.window_start_us > end_us)
            change_load(changes, end_us, &load, (Load){load.highest, load.highest, 0});
        change_load(changes, count.window_start_us, &load,
                    (Load){count.starting, count.highest, 1});
        end_us = count.window_start_us + interval_us;
    }
    change_load(changes, end_us, &load, (Load){0});
}

static int compare_changes(const void *a, const void *b)
{
    return COMPARE(((const Change *)a)->at_us, ((const Change *)b)->at_us);
}

ThreadTimeline timeline_build(const SummaryHeader *header)
{
    Changes changes = {0};
    for (size_t i = 0; i < header->workers.count; i++)
        add_worker(&changes, &header->workers.items[i], header->interval_us);
    intern_free(&changes.instants);
    LIST_SORT(&changes.list, compare_changes);

    ThreadTimeline timeline = {0};
    Load load = {0};
    for (size_t i = 0; i < changes.list.count; i++) {
        load_add(&load, changes.list.items[i].difference);
        LIST_PUSH(&timeline, (ThreadStep){changes.list.items[i].at_us, (uint64_t)load.starting,
                                          (uint64_t)load.highest, load.active_workers > 0});
    }
    free(changes.list.items);
    return timeline;
}

static size_t count_steps_up_to(const ThreadTimeline *timeline, int64_t instant_us)
{
    size_t low = 0, high = timeline->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (timeline->items[middle].start_us <= instant_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ThreadStep timeline_at(const ThreadTimeline *timeline, int64_t window_start_us)
{
    const size_t count = count_steps_up_to(timeline, window_start_us);
    return count ? timeline->items[count - 1] : (ThreadStep){0};
}

/* The steps that apply in a range, from `first` up to `end`. */
typedef struct {
    const ThreadStep *steps;
    size_t first, end;
} StepRange;

static StepRange steps_in(const ThreadTimeline *timeline, TimeRange range)
{
    const size_t before = count_steps_up_to(timeline, range.from_us);
    const size_t end =
        range.from_us < range.to_us ? count_steps_up_to(timeline, range.to_us - 1) : 0;
    return (StepRange){timeline->items, before ? before - 1 : 0, end};
}

uint64_t timeline_highest(const ThreadTimeline *timeline, TimeRange range)
{
    const StepRange in = steps_in(timeline, range);
    uint64_t highest = 0;
    for (size_t i = in.first; i < in.end; i++)
        highest = MAX(highest, in.steps[i].highest);
    return highest;
}

static uint64_t threads_of(const ThreadStep *step, bool by_highest)
{
    return by_highest ? step->highest : step->starting;
}

static size_t find_rise(StepRange in, uint64_t threads, bool by_highest)
{
    size_t i = in.first;
    while (i < in.end &&
           !(in.steps[i].has_samples && threads_of(&in.steps[i], by_highest) >= threads))
        i++;
    return i;
}

static bool find_peak_by(StepRange in, uint64_t threads, bool by_highest, TimeRange within,
                         Peak *peak)
{
    const size_t rise = find_rise(in, threads, by_highest);
    if (rise >= in.end)
        return false;
    size_t fall = rise;
    while (fall < in.end && threads_of(&in.steps[fall], by_highest) > threads * 3 / 4)
        fall++;
    const size_t again = find_rise((StepRange){in.steps, fall, in.end}, threads, by_highest);
    *peak = (Peak){
        .range = {MAX(in.steps[rise].start_us, within.from_us),
                  fall < in.end ? in.steps[fall].start_us : within.to_us},
        .is_reached_again = again < in.end,
        .again_us = again < in.end ? in.steps[again].start_us : 0,
    };
    return true;
}

bool timeline_find_peak(const ThreadTimeline *timeline, uint32_t threads, TimeRange within,
                        Peak *peak, Error *error)
{
    const StepRange in = steps_in(timeline, within);
    if (find_peak_by(in, threads, false, within, peak) ||
        find_peak_by(in, threads, true, within, peak))
        return true;
    const uint64_t highest = timeline_highest(timeline, within);
    if (highest == 0)
        return error_set(error,
                         "no window reaches %" PRIu32 " threads: the highest count is 0, as when "
                         "the results have no allThreads column; leave out -t",
                         threads);
    return error_set(error,
                     "no window reaches %" PRIu32 " threads: the highest count is %" PRIu64
                     "; use -t %" PRIu64 " or less, or leave out -t",
                     threads, highest, highest);
}
