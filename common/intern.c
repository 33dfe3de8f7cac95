#include "common/intern.h"

#include <xxhash.h>

uint64_t text_hash(Text text)
{
    return XXH3_64bits(text.data, text.size);
}

/* The slot that holds the text, or the free one where it belongs. */
static InternSlot *probe(const InternTable *table, Text text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        InternSlot *slot = &table->slots[i & (table->slot_count - 1)];
        if (!slot->id_plus_one ||
            (slot->hash == hash && text_equal(table->texts.items[slot->id_plus_one - 1], text)))
            return slot;
    }
}

static void grow(InternTable *table)
{
    InternSlot *old = table->slots;
    const size_t old_count = table->slot_count;
    table->slot_count = MAX(2 * old_count, 16);
    table->slots = memory_new(table->slot_count, sizeof *old);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].id_plus_one)
            *probe(table, table->texts.items[old[i].id_plus_one - 1], old[i].hash) = old[i];
    }
    free(old);
}

uint32_t intern(InternTable *table, Text text)
{
    if (2 * table->texts.count >= table->slot_count)
        grow(table);
    const uint32_t hash = (uint32_t)text_hash(text);
    InternSlot *slot = probe(table, text, hash);
    if (!slot->id_plus_one) {
        const Text copy = arena_copy(&table->arena, text);
        LIST_PUSH(&table->texts, copy);
        *slot = (InternSlot){hash, (uint32_t)table->texts.count};
    }
    return slot->id_plus_one - 1;
}

bool intern_find(const InternTable *table, Text text, uint32_t *id)
{
    const InternSlot *slot = table->slots ? probe(table, text, (uint32_t)text_hash(text)) : NULL;
    if (!slot || !slot->id_plus_one)
        return false;
    *id = slot->id_plus_one - 1;
    return true;
}

/* In short loops, so that the waits for memory overlap. */
static void warm_entries(const InternTable *table, const uint32_t *hashes, size_t count)
{
    const size_t mask = table->slot_count - 1;
    uint32_t ids[INTERN_BATCH_LIMIT];
    for (size_t i = 0; i < count; i++) {
        /* Most are in their own slot or the next. */
        const InternSlot own = table->slots[hashes[i] & mask];
        const InternSlot next = table->slots[(hashes[i] + 1) & mask];
        const uint32_t is_own = -(uint32_t)(own.hash == hashes[i]);
        const uint32_t id_plus_one = (own.id_plus_one & is_own) | (next.id_plus_one & ~is_own);
        ids[i] = id_plus_one - (id_plus_one > 0);
    }
    for (size_t i = 0; i < count; i++)
        prefetch_bytes(table->texts.items[ids[i]].data, 16);
}

void intern_find_each(const InternTable *table, const Text *texts, size_t count, uint32_t *ids)
{
    enum { CACHED_TEXTS = 1024 };
    uint32_t hashes[INTERN_BATCH_LIMIT];
    for (size_t i = 0; i < count; i++)
        hashes[i] = (uint32_t)text_hash(texts[i]);
    if (table->texts.count > CACHED_TEXTS)
        warm_entries(table, hashes, count);
    for (size_t i = 0; i < count; i++)
        ids[i] =
            table->slots ? probe(table, texts[i], hashes[i])->id_plus_one - 1 : INTERN_NOT_FOUND;
}

void intern_free(InternTable *table)
{
    free(table->texts.items);
    free(table->slots);
    arena_free(&table->arena);
    *table = (InternTable){0};
}
