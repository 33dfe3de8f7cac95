/* Throughput and times at each level of load, and the level at which throughput stops rising. */
#pragma once

#include "common/summary/timeline.h"
#include "report/row.h"

typedef struct {
    uint64_t least_threads, threads; /* equal, unless there were so many that they were grouped */
    int64_t duration_us;
    Row all;
} Level;

typedef struct {
    Level *levels; /* by ascending threads; none if the results have no thread counts */
    size_t level_count;
    bool is_stepped;   /* only windows of steady load count; else all do, by their highest count */
    const Level *knee; /* null if the rate of successes rises to the last level */
    Text finding;      /* says so in a sentence */
} Capacity;

typedef struct CapacityBuilder CapacityBuilder;

/* For the windows in `range`, whose samples cover `span`. The result is in the meter's arena. */
CapacityBuilder *capacity_begin(Meter *meter, const Basis *basis, const ThreadTimeline *timeline,
                                int64_t interval_us, TimeRange range, Span span);
void capacity_add(CapacityBuilder *builder, int64_t window_start_us, const Cell *all);
/* Frees the builder. */
Capacity capacity_finish(CapacityBuilder *builder);
