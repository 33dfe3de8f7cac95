/* Gives each distinct text a number: 0, 1, 2 in order of arrival. A zeroed table is empty. */
#pragma once

#include "common/arena.h"
#include "common/memory.h"

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
} InternSlot;

typedef struct {
    LIST(Text) texts; /* by number; copies that stay in place until the table is freed */
    InternSlot *slots;
    size_t slot_count;
    Arena arena;
} InternTable;

/* The text is new if its number equals the `texts.count` from before the call. */
uint32_t intern(InternTable *table, Text text);
bool intern_find(const InternTable *table, Text text, uint32_t *id);

enum { INTERN_BATCH_LIMIT = 256 };
#define INTERN_NOT_FOUND UINT32_MAX

/* Up to INTERN_BATCH_LIMIT at once, which is quicker in a table that has outgrown the CPU's caches.
 * A text that is not there gets INTERN_NOT_FOUND. */
void intern_find_each(const InternTable *table, const Text *texts, size_t count, uint32_t *ids);

void intern_free(InternTable *table);

/* XXH3, 64 bits: the same on every machine. */
uint64_t text_hash(Text text);
