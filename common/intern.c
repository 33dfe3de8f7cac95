#include "common/intern.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/short_text.h"

uint64_t text_hash(Text text)
{
    return XXH3_64bits(text.data, text.size);
}

static ALWAYS_INLINE uint32_t slot_hash(Text text)
{
    if (!text_is_short(text))
        return (uint32_t)text_hash(text);
    const uint64_t words[SHORT_TEXT_WORDS] = {short_text_word(text, 0), short_text_word(text, 1),
                                              short_text_word(text, 2), short_text_word(text, 3)};
    return (uint32_t)XXH3_64bits_withSeed(words, sizeof words, text.size);
}

/* The slot that holds the text, or the free one where it belongs. */
static ALWAYS_INLINE InternSlot *probe(const InternTable *table, Text text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        InternSlot *slot = &table->slots[i & (table->slot_count - 1)];
        if (!slot->id_plus_one ||
            (slot->hash == hash &&
             short_text_equal(table->texts.items[slot->id_plus_one - 1], text)))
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
    const uint32_t hash = slot_hash(text);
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
    const InternSlot *slot = table->slots ? probe(table, text, slot_hash(text)) : NULL;
    if (!slot || !slot->id_plus_one)
        return false;
    *id = slot->id_plus_one - 1;
    return true;
}

/* The number that the text most likely has, from its own slot or the next. */
static uint32_t guess_id(const InternTable *table, uint32_t hash)
{
    const InternSlot own = table->slots[hash & (table->slot_count - 1)];
    const InternSlot next = table->slots[(hash + 1) & (table->slot_count - 1)];
    const uint32_t is_own = -(uint32_t)(own.hash == hash);
    const uint32_t id_plus_one = (own.id_plus_one & is_own) | (next.id_plus_one & ~is_own);
    return id_plus_one - (id_plus_one > 0);
}

/* In short loops without branches, so that the waits for memory overlap. */
FLATTEN void intern_find_each(const InternTable *table, const Text *texts, size_t count,
                              uint32_t *ids)
{
    if (!table->texts.count) {
        memset(ids, 0xff, count * sizeof *ids);
        return;
    }
    uint32_t hashes[INTERN_BATCH_LIMIT];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = slot_hash(texts[i]);
        __builtin_prefetch(&table->slots[hashes[i] & (table->slot_count - 1)]);
    }
    for (size_t i = 0; i < count; i++)
        ids[i] = guess_id(table, hashes[i]);
    for (size_t i = 0; i < count; i++) {
        const Text guess = table->texts.items[ids[i]];
        __builtin_prefetch(guess.data);
        __builtin_prefetch(guess.data + guess.size);
    }
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(!short_text_equal(table->texts.items[ids[i]], texts[i])))
            ids[i] = probe(table, texts[i], hashes[i])->id_plus_one - 1;
    }
}

void intern_free(InternTable *table)
{
    free(table->texts.items);
    free(table->slots);
    arena_free(&table->arena);
    *table = (InternTable){0};
}
