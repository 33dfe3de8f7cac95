/* Remembers a value for the raw bytes of some columns, so that whatever follows from a row's texts
 * is worked out once for each distinct combination. The `find_keys` kernel looks rows up. */
#pragma once

#include "common/arena.h"

enum { KEY_SPAN_LIMIT = 12, KEY_SIZE_LIMIT = 1024, KEY_VECTOR_LIMIT = 32, KEY_LEAST_ROOM = 136 };

/* Neighbouring columns are read as one piece of text. */
typedef struct {
    uint16_t first_column, end_column;
    bool drops_last_number; /* up to seven trailing digits are no part of the key */
} KeySpan;

typedef struct {
    uint64_t sizes; /* a digest of its variant and its spans' sizes */
    uint32_t hash;
    uint32_t size; /* of the spans, each padded with zeros to whole vectors; 0 if it is too long */
} KeyHead;

typedef struct KeyEntry {
    struct KeyEntry *next; /* in the same bucket */
    KeyHead head;
    char bytes[]; /* the key, then the value */
} KeyEntry;

typedef struct {
    KeySpan spans[KEY_SPAN_LIMIT];
    size_t span_count;
    KeyEntry **buckets;
    size_t bucket_count, entry_count;
    Arena arena;
    uint16_t *misses; /* half of a hash, found by its other half */
    KeyHead probe;
    char probe_bytes[KEY_SIZE_LIMIT + 2 * KEY_VECTOR_LIMIT];
} KeyCache;

/* Forgets the entries and the columns. Needed before the first use of a zeroed cache. */
void key_cache_reset(KeyCache *cache);
/* Columns must come in ascending order, at most KEY_SPAN_LIMIT of them. */
void key_cache_use_column(KeyCache *cache, size_t column, bool drops_last_number);
/* Room for the value of the key that was last looked up and not found; null if it is too long. */
void *key_cache_add(KeyCache *cache, size_t value_size);
/* Whether this was asked lately about the key that was last looked up. It may err either way. */
bool key_cache_has_missed_before(KeyCache *cache);
void key_cache_free(KeyCache *cache);

/* Whether its entries have outgrown the CPU's nearer caches, so that prefetching pays. */
static inline bool key_cache_is_large(const KeyCache *cache)
{
    return cache->entry_count > 4096;
}
