/* Counts one row in a collector, and says which route it took, so that like rows can follow. */
#pragma once

#include "reduce/collect/collector.h"

/* Where a row's numbers went. Good for this input, while the collector's generation lasts. */
typedef struct {
    Origin *origin; /* null if the row does not count */
    Series *series; /* unless the collector is pooling */
    const Outcome *outcome;
    uint64_t weight; /* of the label, in the origin's checksum */
    PoolTag tag;
    bool has_failed;
    bool is_filtered;
    bool is_reusable; /* by rows with the same texts and the same kinds of numbers */
    bool takes_label; /* from the label's column, so that another label may take its place */
} Route;

#define ROUTE_IGNORED ((Route){.is_reusable = true})
#define ROUTE_FILTERED ((Route){.is_filtered = true, .is_reusable = true})

/* After a failure of either, call collector_note_fault. `numbers` is null, or what
 * sample_parse_numbers would make of the fields. */
MUST_CHECK bool collector_add(Collector *collector, const SampleRules *rules,
                              const SampleFields *fields, const Sample *numbers, Route *route,
                              RowFault *fault);
/* A row that only says how many threads there are. */
MUST_CHECK bool collector_add_threads(Collector *collector, const SampleRules *rules,
                                      const SampleFields *fields, RowFault *fault);
/* Counts a skipped row, or fails with a fatal fault. */
MUST_CHECK bool collector_note_fault(Collector *collector, const RowFault *fault, const char *name,
                                     uint64_t line, Error *error);

/* The rest are the steps that the quick path shares with collector_add. */

static inline bool start_is_in_range(int64_t start_us)
{
    return start_us >= 0 && start_us < INSTANT_LIMIT_US;
}

/* Completes a route that has its outcome. */
static ALWAYS_INLINE void collector_route_label(Collector *collector, ShapedLabel *label,
                                                Route *route)
{
    route->weight = label->weight;
    if (collector->is_pooling)
        route->tag.cell = cell_number(label->id, route->outcome->is_transaction);
    else
        route->series = naming_find_series(&collector->naming, label, route->outcome);
}

static inline void collector_pass_over(Collector *collector, const Route *route)
{
    collector->findings.rows += route->is_filtered;
    collector->findings.filtered += route->is_filtered;
}

static ALWAYS_INLINE void route_count_origin(const Route *route, Span span, uint64_t time_us)
{
    Origin *origin = route->origin;
    origin->samples++;
    origin->failures += route->has_failed;
    origin->checksum += route->weight * (time_us + 1);
    origin->last_end_us = MAX(origin->last_end_us, span.last_end_us);
}

/* One sample, whose totals are values[kind * stride]. Its row is counted by the origin. */
static ALWAYS_INLINE void collector_count(Collector *collector, const Route *route, Tally *tally,
                                          Span span, uint64_t time_us, const uint64_t *values,
                                          size_t stride)
{
    route_count_origin(route, span, time_us);
    tally->span = span_join(tally->span, span);
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        tally->totals[kind] += values[kind * stride];
    tally_add_time(&collector->tallies, tally, time_us);
}

/* Likewise, but into the pool. False, with nothing counted, if the sample does not fit there. */
static ALWAYS_INLINE bool collector_pool(Collector *collector, const Route *route, Span span,
                                         uint64_t time_us, const uint64_t *values, size_t stride)
{
    PooledRow *row = &collector->chunk->rows[collector->chunk->count];
    const uint64_t span_us = (uint64_t)(span.last_end_us - span.first_start_us);
    uint64_t all_bits = span_us | time_us;
    *row =
        (PooledRow){span.first_start_us, (uint32_t)span_us, (uint32_t)time_us, .tag = route->tag};
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++) {
        row->totals[kind] = (uint32_t)values[kind * stride];
        all_bits |= values[kind * stride];
    }
    if (UNLIKELY(all_bits > UINT32_MAX || !route->tag.outcome))
        return false;
    collector->chunk->count++;
    route_count_origin(route, span, time_us);
    return true;
}

static inline void collector_count_wait(Collector *collector, int64_t window_start_us,
                                        uint64_t wait_us)
{
    Tally *tally = collector->start_delays.recent;
    if (UNLIKELY(tally->window_start_us != window_start_us))
        tally = tally_find(&collector->tallies, &collector->start_delays, window_start_us);
    tally_add_time(&collector->tallies, tally, wait_us);
}
