#include "common/intern.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/word.h"

uint64_t text_hash(Text text)
{
    return XXH3_64bits(text.data, text.size);
}

/* Most texts have one to four words. Read as four that may overlap, they are hashed and compared
 * without a branch on their size, which would be a guess each time. */
enum { SHORT_WORDS = 4 };

static bool is_short(Text text)
{
    return text.size >= WORD_SIZE && text.size <= SHORT_WORDS * (size_t)WORD_SIZE;
}

static ALWAYS_INLINE uint64_t short_word(Text text, size_t index)
{
    return word_load(text.data + MIN(index * WORD_SIZE, text.size - WORD_SIZE));
}

static ALWAYS_INLINE uint32_t slot_hash(Text text)
{
    if (!is_short(text))
        return (uint32_t)text_hash(text);
    const uint64_t words[SHORT_WORDS] = {short_word(text, 0), short_word(text, 1),
                                         short_word(text, 2), short_word(text, 3)};
    return (uint32_t)XXH3_64bits_withSeed(words, sizeof words, text.size);
}

static ALWAYS_INLINE bool is_same(Text a, Text b)
{
    if (a.size != b.size || !is_short(a))
        return text_equal(a, b);
    uint64_t difference = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < SHORT_WORDS; i++)
        difference |= short_word(a, i) ^ short_word(b, i);
    return !difference;
}

/* The slot that holds the text, or the free one where it belongs. */
static ALWAYS_INLINE InternSlot *probe(const InternTable *table, Text text, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        InternSlot *slot = &table->slots[i & (table->slot_count - 1)];
        if (!slot->id_plus_one ||
            (slot->hash == hash && is_same(table->texts.items[slot->id_plus_one - 1], text)))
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
        if (UNLIKELY(!is_same(table->texts.items[ids[i]], texts[i])))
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
