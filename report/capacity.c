#include "report/capacity.h"

#include <inttypes.h>

#include "report/number.h"
#include "report/rows.h"
#include "report/survey.h"

enum { LEVEL_LIMIT = 50 };

/* Throughput has stopped rising at a level that has this share of the best, if the load went on to
 * rise by this factor. */
#define KNEE_SHARE 0.95
#define KNEE_HEADROOM 1.1

typedef struct {
    uint64_t group; /* the thread count, in units of the width of a level */
    Level level;
    CellSum sum;
} Tally;

struct CapacityBuilder {
    Meter *meter;
    Basis basis;
    const ThreadTimeline *timeline;
    int64_t interval_us;
    Span span;
    bool is_stepped;
    uint64_t width;
    Tally tallies[LEVEL_LIMIT];
    size_t tally_count;
    int64_t reached_us; /* the end of the last window with samples */
};

/* The counts do not show a fall within a window, but the start of the next one does. */
static bool is_steady(const CapacityBuilder *builder, int64_t start_us)
{
    const ThreadStep step = timeline_at(builder->timeline, start_us);
    const ThreadStep next = timeline_at(builder->timeline, start_us + builder->interval_us);
    return step.starting == step.highest && (next.starting >= step.highest || !next.highest);
}

static Tally *find_tally(CapacityBuilder *builder, uint64_t threads)
{
    const uint64_t group = (threads - 1) / builder->width;
    size_t at = 0;
    while (at < builder->tally_count && builder->tallies[at].group < group)
        at++;
    return at < builder->tally_count && builder->tallies[at].group == group ? &builder->tallies[at]
                                                                            : NULL;
}

static bool add_tally(CapacityBuilder *builder, uint64_t threads)
{
    if (builder->tally_count == LEVEL_LIMIT)
        return false;
    const uint64_t group = (threads - 1) / builder->width;
    size_t at = builder->tally_count++;
    for (; at && builder->tallies[at - 1].group > group; at--)
        builder->tallies[at] = builder->tallies[at - 1];
    builder->tallies[at] = (Tally){group, .level.least_threads = UINT64_MAX};
    return true;
}

/* The part of a step that lies in the range and has samples and threads; it may be empty. */
static TimeRange loaded_part(const ThreadStep *step, TimeRange range)
{
    return step->has_samples && step->highest
               ? time_range_overlap((TimeRange){step->start_us, step[1].start_us}, range)
               : (TimeRange){0};
}

/* A run is stepped if its load is steady for at least a third of the time. */
static bool is_stepped(const CapacityBuilder *builder, TimeRange range)
{
    int64_t loaded_us = 0, steady_us = 0;
    for (size_t i = 0; i + 1 < builder->timeline->count; i++) {
        const ThreadStep *step = &builder->timeline->items[i];
        const TimeRange part = loaded_part(step, range);
        if (part.from_us >= part.to_us)
            continue;
        loaded_us += part.to_us - part.from_us;
        if (step->starting == step->highest)
            steady_us +=
                part.to_us - part.from_us -
                (is_steady(builder, part.to_us - builder->interval_us) ? 0 : builder->interval_us);
    }
    return steady_us >= loaded_us / 3 && steady_us;
}

static bool lay_out(CapacityBuilder *builder, TimeRange range)
{
    builder->tally_count = 0;
    for (size_t i = 0; i + 1 < builder->timeline->count; i++) {
        const ThreadStep *step = &builder->timeline->items[i];
        const TimeRange part = loaded_part(step, range);
        if (part.from_us < part.to_us &&
            (!builder->is_stepped || is_steady(builder, part.from_us)) &&
            !find_tally(builder, step->highest) && !add_tally(builder, step->highest))
            return false;
    }
    return true;
}

CapacityBuilder *capacity_begin(Meter *meter, const Basis *basis, const ThreadTimeline *timeline,
                                int64_t interval_us, TimeRange range, Span span)
{
    CapacityBuilder *builder = NEW(CapacityBuilder);
    *builder = (CapacityBuilder){meter, *basis, timeline, interval_us, span, .width = 1};
    builder->basis.is_windowed = true;
    builder->is_stepped = is_stepped(builder, range);
    for (unsigned i = 0; !lay_out(builder, range); i++)
        builder->width = i % 3 == 1 ? builder->width * 5 / 2 : builder->width * 2;
    return builder;
}

/* Adds the time to the level of the window at its start, and returns that level if it counts. */
static Tally *spend(CapacityBuilder *builder, int64_t from_us, int64_t to_us)
{
    const uint64_t threads = timeline_at(builder->timeline, from_us).highest;
    Tally *tally = threads && (!builder->is_stepped || is_steady(builder, from_us))
                       ? find_tally(builder, threads)
                       : NULL;
    if (tally) {
        tally->level.least_threads = MIN(tally->level.least_threads, threads);
        tally->level.threads = MAX(tally->level.threads, threads);
        tally->level.duration_us += MAX(
            MIN(to_us, builder->span.last_end_us) - MAX(from_us, builder->span.first_start_us), 0);
    }
    return tally;
}

void capacity_add(CapacityBuilder *builder, int64_t window_start_us, const Cell *all)
{
    /* A stall is time at its level too, or throughput would look better than it was. */
    const int64_t pause_us = window_start_us - builder->reached_us;
    if (builder->reached_us && pause_us > 0 && pause_us <= LONGEST_PAUSE_US)
        spend(builder, builder->reached_us, window_start_us);
    builder->reached_us = window_start_us + builder->interval_us;
    Tally *tally = spend(builder, window_start_us, builder->reached_us);
    if (tally)
        cell_sum_add(&tally->sum, all, builder->meter->counter);
}

/* A system that is past its limit may fail quickly, which is no throughput. */
static double success_rate(const Level *level)
{
    return (double)(level->all.requests - level->all.errors) / seconds_of(level->duration_us);
}

static const Level *find_knee(const Level *levels, size_t count)
{
    double best = 0;
    for (size_t i = 0; i < count; i++)
        best = MAX(best, success_rate(&levels[i]));
    for (size_t i = 0; i < count && best > 0; i++) {
        if (success_rate(&levels[i]) >= KNEE_SHARE * best)
            return (double)levels[count - 1].threads >= KNEE_HEADROOM * (double)levels[i].threads
                       ? &levels[i]
                       : NULL;
    }
    return NULL;
}

static Text describe(const Capacity *capacity, Arena *arena)
{
    const Level *last = capacity->level_count ? &capacity->levels[capacity->level_count - 1] : NULL;
    if (!last)
        return TEXT("the results have no thread counts, so there are no levels of load");
    if (capacity->level_count == 1)
        return TEXT("there is one level of load; to find a limit, step the load up, and hold each "
                    "step for several windows");
    if (capacity->knee)
        return arena_printf(
            arena, "throughput stops rising at %" PRIu64 " threads, with %s successes a second",
            capacity->knee->threads,
            number_format(success_rate(capacity->knee), UNIT_RATE, NUMBER_BRIEF).text);
    if (last->all.requests == last->all.errors)
        return TEXT("no request succeeded at the highest level");
    return arena_printf(arena,
                        "throughput is still rising at %" PRIu64 " threads, the highest level",
                        last->threads);
}

Capacity capacity_finish(CapacityBuilder *builder)
{
    Meter *meter = builder->meter;
    Capacity capacity = {arena_take(&meter->arena, builder->tally_count * sizeof(Level)),
                         .is_stepped = builder->is_stepped};
    for (Tally *tally = builder->tallies; tally < builder->tallies + builder->tally_count;
         tally++) {
        Level level = tally->level;
        level.all =
            row_measure(meter, &builder->basis, meter_drain(meter, &tally->sum, TEXT(ALL_LABEL)),
                        level.duration_us);
        if (level.all.requests && level.duration_us)
            capacity.levels[capacity.level_count++] = level;
        cell_sum_free(&tally->sum);
    }
    free(builder);
    capacity.knee = find_knee(capacity.levels, capacity.level_count);
    capacity.finding = describe(&capacity, &meter->arena);
    return capacity;
}
