#include "reduce/collect/collector.h"

#include "reduce/collect/flush_rows.h"
#include "reduce/collect/flush_tallies.h"

#define TALLY_MEMORY (6 * MIB)

/* The remembered texts get a base, and more for each label. */
#define CACHE_MEMORY_BASE (4 * MIB)
#define CACHE_MEMORY_PER_LABEL (2 * KIB)
#define CACHE_MEMORY_LIMIT (128 * MIB)

/* Pooling begins below the first number of rows to a tally, and ends above the second. */
enum { SMALL_CELL_ROWS = 8, LARGE_CELL_ROWS = 32 };

Collector *collector_new(CollectorShared shared)
{
    Collector *collector = NEW(Collector);
    collector->settings = shared.settings;
    collector->pool = shared.pool;
    collector->flusher = (Flusher){.labels = shared.labels, .store = shared.store};
    collector->naming = (Naming){.settings = shared.settings, .labels = shared.labels};
    collector->time.settings = shared.settings->time;
    collector->cache_limit = CACHE_MEMORY_BASE;
    collector->start_delays = series_new(START_DELAY_CELL, NULL);
    return collector;
}

void collector_free(Collector *collector)
{
    tally_table_free(&collector->tallies);
    naming_clear(&collector->naming);
    flusher_free(&collector->flusher);
    free(collector->haul.chunks.items);
    free(collector->haul.outcomes.items);
    roster_free(&collector->roster);
    free(collector);
}

static bool exchange_chunk(Collector *collector, bool is_last, Error *error)
{
    row_pool_exchange(collector->pool, &collector->chunk, is_last, &collector->haul);
    if (!collector->haul.chunks.count)
        return true;
    if (!is_last)
        row_pool_put_back_recent(collector->pool, &collector->haul,
                                 collector->settings->interval_us);
    collector->flusher.cells_made = 0;
    const bool is_good = flush_rows(&collector->flusher, &collector->haul, error);
    collector->has_small_cells =
        pool_haul_rows(&collector->haul) < LARGE_CELL_ROWS * collector->flusher.cells_made;
    row_pool_recycle(collector->pool, &collector->haul);
    return is_good;
}

bool collector_make_room(Collector *collector, size_t rows, Error *error)
{
    return !collector->is_pooling ||
           (collector->chunk && collector->chunk->count + rows <= POOL_CHUNK_ROWS) ||
           exchange_chunk(collector, false, error);
}

static bool flush_own_tallies(Collector *collector, Error *error)
{
    collector->has_small_cells |=
        collector->unflushed_rows < SMALL_CELL_ROWS * collector->tallies.all.count;
    collector->unflushed_rows = 0;
    return flush_tallies(&collector->flusher, &collector->tallies, error);
}

bool collector_flush(Collector *collector, Error *error)
{
    return exchange_chunk(collector, true, error) && flush_own_tallies(collector, error);
}

bool collector_tidy(Collector *collector, size_t rows, Error *error)
{
    const size_t labels = label_table_count(collector->naming.labels);
    const size_t tally_limit = MIN(TALLY_MEMORY, thread_memory_share(collector->settings));
    collector->cache_limit =
        MIN(CACHE_MEMORY_BASE + labels * CACHE_MEMORY_PER_LABEL, CACHE_MEMORY_LIMIT);
    const bool is_cache_full = naming_memory(&collector->naming) > collector->cache_limit;
    collector->unflushed_rows += rows;
    if ((is_cache_full || collector->tallies.arena.used > tally_limit ||
         collector->unflushed_rows > TALLY_ROW_LIMIT) &&
        !flush_own_tallies(collector, error))
        return false;
    if (is_cache_full)
        naming_clear(&collector->naming);
    const bool will_pool = labels >= MANY_LABELS || collector->has_small_cells;
    collector->generation += is_cache_full || collector->is_pooling != will_pool;
    collector->is_pooling = will_pool;
    return collector_make_room(collector, POOL_CHUNK_ROWS / 4, error);
}
