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

/* Empties the list. Between two, the earlier start and the longer run are taken as right. */
static int64_t median_of(TimeList *times, bool is_upper)
{
    LIST_SORT(times, compare_times);
    const int64_t median = times->count ? times->items[(times->count - !is_upper) / 2] : 0;
    times->count = 0;
    return median;
}

static Norm find_norm(const WorkerList *workers)
{
    TimeList starts = {0}, lengths = {0};
    for (size_t i = 0; i < workers->count; i++) {
        const Span span = workers->items[i].span;
        if (!span_is_empty(span)) {
            LIST_PUSH(&starts, span.first_start_us);
            LIST_PUSH(&lengths, span.last_end_us - span.first_start_us);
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
    return (Text){0};
}

Fleet fleet_inspect(const SummaryHeader *header, Arena *arena)
{
    const WorkerList *workers = &header->workers;
    const Norm norm = find_norm(workers);
    const Fleet fleet = {arena_take(arena, workers->count * sizeof(FleetMember)), workers->count};
    for (size_t i = 0; i < workers->count; i++) {
        const Worker *worker = &workers->items[i];
        FleetMember *member = &fleet.members[i];
        *member = (FleetMember){worker, buffer_text(&worker->host),
                                .trouble = find_trouble(worker->span, norm, arena)};
        if (!member->name.size)
            member->name = arena_printf(arena, "worker %zu", i + 1);
        for (ThreadCursor at = thread_cursor(worker, header->interval_us); thread_cursor_next(&at);)
            member->threads = MAX(member->threads, at.count.highest);
    }
    return fleet;
}
