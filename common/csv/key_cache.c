#include "common/csv/key_cache.h"

#include "common/memory.h"

/* Sparse, because a second entry in a bucket costs a mispredicted branch. */
enum { LEAST_BUCKETS = 2048, BUCKETS_PER_ENTRY = 4 };

static void set_buckets(KeyCache *cache, size_t count)
{
    cache->buckets = memory_new(count, sizeof(KeyEntry *));
    cache->bucket_count = count;
}

void key_cache_reset(KeyCache *cache)
{
    free(cache->buckets);
    set_buckets(cache, LEAST_BUCKETS);
    arena_reset(&cache->arena);
    memset(cache->spans, 0, sizeof cache->spans);
    cache->span_count = cache->entry_count = 0;
}

void key_cache_use_column(KeyCache *cache, size_t column, bool drops_last_number)
{
    KeySpan *last = cache->span_count ? &cache->spans[cache->span_count - 1] : NULL;
    if (!last || last->end_column != column || last->drops_last_number) {
        last = &cache->spans[cache->span_count++];
        last->first_column = (uint16_t)column;
    }
    last->end_column = (uint16_t)(column + 1);
    last->drops_last_number = drops_last_number;
}

/* At the end, since the keys that came first are likely to be the common ones. */
static void link_entry(KeyCache *cache, KeyEntry *entry)
{
    KeyEntry **link = &cache->buckets[entry->head.hash & (cache->bucket_count - 1)];
    while (*link)
        link = &(*link)->next;
    entry->next = NULL;
    *link = entry;
}

static void grow(KeyCache *cache)
{
    KeyEntry **old = cache->buckets;
    const size_t old_count = cache->bucket_count;
    set_buckets(cache, 2 * old_count);
    for (size_t i = 0; i < old_count; i++) {
        for (KeyEntry *entry = old[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(cache, entry);
        }
    }
    free(old);
}

void *key_cache_add(KeyCache *cache, size_t value_size)
{
    if (!cache->probe.size)
        return NULL;
    if (++cache->entry_count * BUCKETS_PER_ENTRY > cache->bucket_count)
        grow(cache);
    KeyEntry *entry = arena_take(
        &cache->arena, sizeof *entry + MAX(cache->probe.size + value_size, KEY_LEAST_ROOM));
    entry->head = cache->probe;
    memcpy(entry->bytes, cache->probe_bytes, cache->probe.size);
    link_entry(cache, entry);
    return entry->bytes + cache->probe.size;
}

bool key_cache_has_missed_before(KeyCache *cache)
{
    if (!cache->misses)
        cache->misses = memory_new(UINT16_MAX + 1, sizeof *cache->misses);
    uint16_t *slot = &cache->misses[cache->probe.hash & UINT16_MAX];
    const uint16_t before = *slot;
    *slot = (uint16_t)(cache->probe.hash >> 16);
    return before == *slot;
}

void key_cache_free(KeyCache *cache)
{
    free(cache->misses);
    free(cache->buckets);
    arena_free(&cache->arena);
}
