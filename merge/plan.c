#include "merge/plan.h"

#include <inttypes.h>

#include "common/duration.h"
#include "common/summary/double_count.h"
#include "common/summary/workers.h"
#include "common/timestamp.h"
#include "merge/overlap.h"

static bool have_one_metric(const PartList *parts, Error *error)
{
    const Part *first = parts->items;
    for (const Part *part = first; part < first + parts->count; part++) {
        if (part->header.metric != first->header.metric)
            return error_set(
                error, "%s holds %s times and %s holds %s times; reduce all with one --metric",
                first->name, metric_name(first->header.metric), part->name,
                metric_name(part->header.metric));
    }
    return true;
}

/* 0 if it would be absurdly long. */
static int64_t shortest_common_interval(const PartList *parts)
{
    int64_t common_us = 1;
    for (size_t i = 0; i < parts->count; i++) {
        const int64_t interval_us = parts->items[i].header.interval_us;
        int64_t divisor = interval_us;
        for (int64_t rest = common_us % divisor, next; rest; divisor = rest, rest = next)
            next = divisor % rest;
        if (__builtin_mul_overflow(common_us / divisor, interval_us, &common_us))
            return 0;
    }
    return common_us;
}

static bool choose_interval(const PartList *parts, int64_t asked_us, int64_t *interval_us,
                            Error *error)
{
    const Part *longest = parts->items, *end = parts->items + parts->count;
    for (const Part *part = parts->items; part < end; part++)
        longest = part->header.interval_us > longest->header.interval_us ? part : longest;
    *interval_us = asked_us ? asked_us : longest->header.interval_us;
    const Part *misfit = parts->items;
    while (misfit < end && *interval_us % misfit->header.interval_us == 0)
        misfit++;
    if (misfit == end)
        return true;
    const int64_t common_us = shortest_common_interval(parts);
    if (common_us)
        error_set(error, "use -i %s or a multiple of it, or reduce them again with one -i",
                  duration_format(common_us).text);
    else
        error_set(error, "reduce them again with one -i");
    return error_prefix(error, "the %s windows of %s do not divide the %s windows %s%s; ",
                        duration_format(misfit->header.interval_us).text, misfit->name,
                        duration_format(*interval_us).text, asked_us ? "that -i asks for" : "of ",
                        asked_us ? "" : longest->name);
}

static bool are_distinct(const PartList *parts, Error *error)
{
    FootprintList footprints = {0};
    for (size_t i = 0; i < parts->count; i++)
        footprints_add(&footprints, parts->items[i].name, &parts->items[i].header.workers);
    const bool is_good = footprints_check(&footprints, "leave one of them out", error);
    footprints_free(&footprints);
    return is_good;
}

/* Each part moves back, so that its first window is that of the earliest. */
static void align_starts(PartList *parts, int64_t interval_us)
{
    Span whole = SPAN_EMPTY;
    for (size_t i = 0; i < parts->count; i++)
        whole = span_join(whole, workers_span(&parts->items[i].header.workers));
    for (Part *part = parts->items; part < parts->items + parts->count; part++) {
        const Span span = workers_span(&part->header.workers);
        if (!span_is_empty(span))
            part->shift_us = window_start_of(whole.first_start_us, interval_us) -
                             window_start_of(span.first_start_us, interval_us);
    }
}

static bool keep_peak(MergePlan *plan, uint32_t threads, Error *error)
{
    ThreadTimeline timeline = timeline_build(&plan->header);
    Peak peak;
    const bool is_found = timeline_find_peak(&timeline, threads, TIME_RANGE_ALL, &peak, error);
    free(timeline.items);
    if (!is_found)
        return false;
    plan->keep = peak.range;
    plan->header.is_peak_only = true;
    if (peak.is_reached_again)
        notice("a later period, from %s, reaches %" PRIu32 " threads again, and is left out",
               timestamp_format(peak.again_us).text, threads);
    return true;
}

bool plan_merge(MergePlan *plan, PartList *parts, const MergeSettings *settings, Error *error)
{
    *plan = (MergePlan){.header.metric = parts->items->header.metric, .keep = TIME_RANGE_ALL};
    SummaryHeader *header = &plan->header;
    if (!have_one_metric(parts, error) ||
        !choose_interval(parts, settings->interval_us, &header->interval_us, error) ||
        (settings->is_distinct && !are_distinct(parts, error)))
        return false;
    if (settings->alignment == ALIGN_START)
        align_starts(parts, header->interval_us);
    else if (!settings->is_same_worker)
        overlap_warn(parts);
    for (Part *part = parts->items; part < parts->items + parts->count; part++) {
        summary_header_move(&part->header, header->interval_us, part->shift_us);
        workers_move(&header->workers, &part->header.workers);
        header->is_peak_only |= part->header.is_peak_only;
    }
    if (settings->is_same_worker)
        workers_join_pieces(&header->workers, header->interval_us);
    workers_sort(&header->workers);
    return !settings->threads || keep_peak(plan, settings->threads, error);
}
