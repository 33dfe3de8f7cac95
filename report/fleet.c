#include "report/fleet.h"

#include "common/summary/workers.h"
#include "report/number.h"

/* Workers may differ by a twentieth of the run, but always by the least and never by the most. */
#define LEAST_SLACK_US (10 * US_PER_S)
#define MOST_SLACK_US (60 * US_PER_S)

typedef LIST(int64_t) TimeList;

typedef struct {
    Span span;
    int64_t slack_us;
} Norm;

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* Between two, the earlier start and the longer run are taken as right. */
static int64_t median_of(TimeList *times, bool is_upper)
{
    LIST_SORT(times, compare_times);
    return times->count ? times->items[(times->count - !is_upper) / 2] : 0;
}

static Norm find_norm(const Span *spans, size_t count)
{
    TimeList starts = {0}, lengths = {0};
    for (size_t i = 0; i < count; i++) {
        if (!span_is_empty(spans[i])) {
            LIST_PUSH(&starts, spans[i].first_start_us);
            LIST_PUSH(&lengths, spans[i].last_end_us - spans[i].first_start_us);
        }
    }
    const int64_t start_us = median_of(&starts, false), length_us = median_of(&lengths, true);
    free(starts.items);
    free(lengths.items);
    return (Norm){{start_us, start_us + length_us},
                  MIN(MAX(length_us / 20, LEAST_SLACK_US), MOST_SLACK_US)};
}

static Text find_trouble(Span span, Norm norm, Arena *arena)
{
    if (span_is_empty(span))
        return (Text){0};
    const int64_t late_us = span.first_start_us - norm.span.first_start_us;
    const int64_t early_us = norm.span.last_end_us - span.last_end_us;
    const bool is_late = late_us > norm.slack_us, is_early = early_us > norm.slack_us;
    if ((is_late && -early_us > norm.slack_us) || (is_early && -late_us > norm.slack_us))
        return arena_printf(arena, "seems to have a wrong clock: it ran %s %s the others",
                            number_duration(is_late ? late_us : -late_us).text,
                            is_late ? "after" : "before");
    if (is_late && is_early)
        return arena_printf(arena, "began %s late and died %s early", number_duration(late_us).text,
                            number_duration(early_us).text);
    if (is_late)
        return arena_printf(arena, "began %s late", number_duration(late_us).text);
    if (is_early)
        return arena_printf(arena, "died %s early", number_duration(early_us).text);
    /* Where most workers failed, it is the sound ones that stand out. */
    if (-early_us > norm.slack_us)
        return arena_printf(arena, "ran on for %s after most had stopped",
                            number_duration(-early_us).text);
    if (-late_us > norm.slack_us)
        return arena_printf(arena, "began %s before most others", number_duration(-late_us).text);
    return (Text){0};
}

/* Returns the time in which the worker made requests: a last one that hung does not lengthen it. */
static Span read_windows(FleetMember *member, int64_t interval_us)
{
    Span span = member->worker->span;
    ThreadCursor cursor = thread_cursor(member->worker, interval_us);
    while (thread_cursor_next(&cursor))
        member->threads = MAX(member->threads, cursor.count.highest);
    span.last_end_us = MIN(span.last_end_us, cursor.count.window_start_us + interval_us);
    return span;
}

Fleet fleet_inspect(const SummaryHeader *header, Arena *arena)
{
    const WorkerList *workers = &header->workers;
    const Fleet fleet = {arena_take(arena, workers->count * sizeof(FleetMember)), workers->count};
    Span *spans = memory_new(fleet.count, sizeof *spans);
    for (size_t i = 0; i < fleet.count; i++) {
        const Worker *worker = &workers->items[i];
        fleet.members[i] =
            (FleetMember){.worker = worker,
                          .name = worker->host.size ? buffer_text(&worker->host)
                                                    : arena_printf(arena, "worker %zu", i + 1)};
        spans[i] = read_windows(&fleet.members[i], header->interval_us);
    }
    const Norm norm = find_norm(spans, fleet.count);
    for (size_t i = 0; i < fleet.count; i++)
        fleet.members[i].trouble = find_trouble(spans[i], norm, arena);
    free(spans);
    return fleet;
}
