/* With thousands of labels, or very short windows, a cell has only a few samples. Tallies would
 * then miss the cache on every row, and each thread would build every cell. So the threads pool
 * their rows instead, and whichever fills the pool sorts it into cells. */
#pragma once

#include "reduce/collect/labels.h"
#include "reduce/collect/outcome.h"

enum { POOL_CHUNK_ROWS = 4096 };

/* A series, in numbers that all threads share. */
typedef struct {
    uint32_t cell;    /* the cell_number of the label's id */
    uint32_t outcome; /* 0 if its rows are not pooled */
} PoolTag;

typedef struct {
    int64_t start_us;
    uint32_t span_us, time_us;
    uint32_t totals[TOTAL_KINDS];
    PoolTag tag;
} PooledRow;

typedef struct {
    size_t count;
    PooledRow rows[POOL_CHUNK_ROWS];
} PoolChunk;

/* Rows that have been taken out of the pool; zeroed at first. */
typedef struct {
    LIST(PoolChunk *) chunks;
    LIST(Outcome) outcomes; /* by number */
} PoolHaul;

size_t pool_haul_rows(const PoolHaul *haul);

typedef struct RowPool RowPool;

/* With very many `labels`, it may hold more than `memory_limit`: 10 bytes for each. */
RowPool *row_pool_new(LabelTable *labels, uint64_t memory_limit);
void row_pool_free(RowPool *pool);

/* 0 if there are too many different ones. */
uint32_t row_pool_number_outcome(RowPool *pool, const Outcome *outcome);

/* Hands in `*chunk`, which may be null, and gets an empty one unless `is_last`. If the pool is then
 * full, or if `is_last`, its rows move to `haul` where that is not null. */
void row_pool_exchange(RowPool *pool, PoolChunk **chunk, bool is_last, PoolHaul *haul);
/* Windows that may still get rows are put back, unless that would leave little to do. A single
 * late row makes the store build its whole window again. */
void row_pool_put_back_recent(RowPool *pool, PoolHaul *haul, int64_t interval_us);
/* Returns the haul's chunks to the pool, for use again. */
void row_pool_recycle(RowPool *pool, PoolHaul *haul);
