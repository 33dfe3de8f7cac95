#include "reduce/collect/pool.h"

#include <pthread.h>

#include "common/intern.h"

/* Several windows' worth, so that most are complete when they are built. */
#define POOL_MEMORY (20 * MIB)
enum { OUTCOME_LIMIT = 65536 };

struct RowPool {
    LabelTable *labels;
    size_t chunk_limit;
    pthread_mutex_t lock;
    LIST(PoolChunk *) full, empty;
    InternTable keys; /* of the outcomes; the first stands for none */
};

RowPool *row_pool_new(LabelTable *labels, uint64_t memory_limit)
{
    RowPool *pool = NEW(RowPool);
    pool->labels = labels;
    pool->chunk_limit = MIN(memory_limit, POOL_MEMORY) / sizeof(PoolChunk);
    pthread_mutex_init(&pool->lock, NULL);
    static const OutcomePrefix none = {.totals = UINT8_MAX};
    intern(&pool->keys, (Text){(const char *)&none, sizeof none});
    return pool;
}

void row_pool_free(RowPool *pool)
{
    for (size_t i = 0; i < pool->empty.count; i++)
        free(pool->empty.items[i]);
    free(pool->empty.items);
    free(pool->full.items);
    intern_free(&pool->keys);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

uint32_t row_pool_number_outcome(RowPool *pool, const Outcome *outcome)
{
    uint32_t number = 0;
    pthread_mutex_lock(&pool->lock);
    if (!intern_find(&pool->keys, outcome->key, &number) && pool->keys.texts.count < OUTCOME_LIMIT)
        number = intern(&pool->keys, outcome->key);
    pthread_mutex_unlock(&pool->lock);
    return number;
}

size_t pool_haul_rows(const PoolHaul *haul)
{
    size_t rows = 0;
    for (size_t i = 0; i < haul->chunks.count; i++)
        rows += haul->chunks.items[i]->count;
    return rows;
}

/* A haul has all labels ranked anew if one was added, so its rows must not be far fewer. */
static bool is_full(const RowPool *pool)
{
    const size_t least_rows = label_table_count(pool->labels) / 4;
    return pool->full.count > MAX(pool->chunk_limit, least_rows / POOL_CHUNK_ROWS);
}

void row_pool_exchange(RowPool *pool, PoolChunk **chunk, bool is_last, PoolHaul *haul)
{
    pthread_mutex_lock(&pool->lock);
    if (*chunk)
        LIST_PUSH(&pool->full, *chunk);
    *chunk = !is_last && pool->empty.count ? pool->empty.items[--pool->empty.count] : NULL;
    if (haul && (is_last || is_full(pool))) {
        for (size_t i = 0; i < pool->full.count; i++)
            LIST_PUSH(&haul->chunks, pool->full.items[i]);
        for (size_t i = haul->outcomes.count; i < pool->keys.texts.count; i++)
            LIST_PUSH(&haul->outcomes, outcome_of_key(pool->keys.texts.items[i]));
        pool->full.count = 0;
    }
    pthread_mutex_unlock(&pool->lock);
    if (is_last)
        return;
    if (!*chunk)
        *chunk = memory_resize(NULL, 1, sizeof **chunk);
    (*chunk)->count = 0;
}

static size_t count_before(const PoolHaul *haul, int64_t instant_us)
{
    size_t count = 0;
    for (size_t chunk = 0; chunk < haul->chunks.count; chunk++)
        count += haul->chunks.items[chunk]->count &&
                 haul->chunks.items[chunk]->rows[0].start_us < instant_us;
    return count;
}

void row_pool_put_back_recent(RowPool *pool, PoolHaul *haul, int64_t interval_us)
{
    /* Rows come roughly in order, so one row speaks for its chunk. */
    const PoolChunk *late = haul->chunks.items[haul->chunks.count * 7 / 8];
    const int64_t recent_us =
        late->count ? window_start_of(late->rows[0].start_us, interval_us) : 0;
    if (2 * count_before(haul, recent_us) < haul->chunks.count)
        return;
    /* Recent rows lie towards the end, in the chunks of any thread. */
    enum { CHUNKS_TO_TRY = 8 };
    PoolChunk *recent = NULL;
    for (size_t i = haul->chunks.count, tries = 0; i-- > 0 && tries++ < CHUNKS_TO_TRY;) {
        PoolChunk *chunk = haul->chunks.items[i];
        size_t kept = 0;
        for (const PooledRow *row = chunk->rows; row < chunk->rows + chunk->count; row++) {
            if (row->start_us < recent_us) {
                chunk->rows[kept++] = *row;
                continue;
            }
            if (!recent || recent->count == POOL_CHUNK_ROWS)
                row_pool_exchange(pool, &recent, false, NULL);
            recent->rows[recent->count++] = *row;
            tries = 0;
        }
        chunk->count = kept;
    }
    row_pool_exchange(pool, &recent, true, NULL);
}

void row_pool_recycle(RowPool *pool, PoolHaul *haul)
{
    pthread_mutex_lock(&pool->lock);
    while (haul->chunks.count)
        LIST_PUSH(&pool->empty, haul->chunks.items[--haul->chunks.count]);
    pthread_mutex_unlock(&pool->lock);
}
