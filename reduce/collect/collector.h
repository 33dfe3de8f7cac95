/* One thread's share of a reduction: its tables, which it keeps small by moving their cells to the
 * shared store. Rows come in through count.h. */
#pragma once

#include "reduce/collect/findings.h"
#include "reduce/collect/flusher.h"
#include "reduce/collect/naming.h"
#include "reduce/collect/pool.h"
#include "reduce/collect/roster.h"

/* So many that what is kept for each outgrows the CPU's nearer caches. */
enum { MANY_LABELS = 2000 };

typedef struct {
    const ReduceSettings *settings;
    LabelTable *labels;
    RowPool *pool;
    WindowStore *store;
} CollectorShared;

typedef struct {
    const ReduceSettings *settings;
    RowPool *pool;
    bool has_small_cells; /* as its latest flush found */
    bool is_pooling;      /* rows that fit the pool go there, and only the rest to tallies */
    PoolChunk *chunk;     /* not null while it is pooling */
    PoolHaul haul;
    TallyTable tallies;
    uint64_t unflushed_rows;
    Series start_delays;
    Naming naming;
    Flusher flusher;
    TimestampParser time;
    uint64_t generation; /* changes when all routes must be forgotten */
    size_t cache_limit;  /* bytes for each table of remembered texts */

    /* Of the input that is being read. */
    Roster roster;
    Findings findings;
} Collector;

Collector *collector_new(CollectorShared shared);
void collector_free(Collector *collector);

/* Call this after every few thousand `rows` at most: it keeps the memory in bounds. */
MUST_CHECK bool collector_tidy(Collector *collector, size_t rows, Error *error);
/* Before giving that many rows to collector_pool; no more than POOL_CHUNK_ROWS. */
MUST_CHECK bool collector_make_room(Collector *collector, size_t rows, Error *error);
/* At the end. */
MUST_CHECK bool collector_flush(Collector *collector, Error *error);
