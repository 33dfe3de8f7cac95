/* The kernel that looks rows up in a KeyCache, whole vectors at a time. */
#pragma once

#include "common/csv/simd/vector.h"

/* The first span usually has the label. This much is always read, so its size seldom matters. */
enum { FIRST_SPAN_SIZE = 64 };

/* FIRST_SPAN_SIZE bytes of ones, then as many of zeros. */
extern uint8_t csv_byte_masks[2 * FIRST_SPAN_SIZE];

KERNEL_PART Text span_text(const char *text, const uint16_t *starts, KeySpan span)
{
    const char *start = text + starts[span.first_column];
    const char *end = text + starts[span.end_column] - 1;
    if (span.drops_last_number) {
        end -= end[-1] == '"';
        const uint64_t digits = word_load(end - 8) ^ EVERY_BYTE('0');
        /* A carry can only make a digit look like none, which keeps it in the key. */
        const uint64_t others = ((digits + EVERY_BYTE(0x76)) | digits) & EVERY_BYTE(0x80);
        end -= (unsigned)__builtin_clzll(others | 0x80) / 8;
    }
    return (Text){start, (size_t)(end - start)};
}

/* The vector at `offset` in a text of at most FIRST_SPAN_SIZE, with zeros past its end. */
KERNEL_PART Words load_masked(Text text, size_t offset)
{
    return load_words(text.data + offset) &
           load_words(csv_byte_masks + FIRST_SPAN_SIZE + offset - text.size);
}

/* Each lane has its own factor, and each round changes them all, so that order matters. */
KERNEL_PART Quads mix(Quads state, Words words)
{
    static const uint32_t odd[8] = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f,
                                    0x165667b1, 0xcc9e2d51, 0x1b873593, 0x7feb352d};
    return (state + (Quads)words) * (Quads)load_words(odd);
}

KERNEL_PART uint32_t finish_hash(Quads state)
{
    typedef uint64_t TwoWords __attribute__((vector_size(16)));
    const Words words = (Words)state;
    TwoWords halves = {words[0], words[1]};
#if VECTOR_SIZE == 32
    halves += (TwoWords)_mm256_extracti128_si256((__m256i)words, 1);
#endif
    const unsigned __int128 product =
        (unsigned __int128)(halves[0] + halves[1]) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(product >> 64) ^ (uint32_t)(product >> 32);
}

typedef struct {
    char *bytes;
    size_t size;
    uint64_t sizes;
    Quads state;
} KeyDraft;

KERNEL_PART void add_vector(KeyDraft *key, Words words)
{
    memcpy(key->bytes + key->size, &words, sizeof words);
    key->size += sizeof words;
    key->state = mix(key->state, words);
}

/* Adds whole vectors while more than `tail_size` is left, and then `tail_size` bytes. */
KERNEL_PART void add_span(KeyDraft *key, Text span, size_t tail_size)
{
    key->sizes = key->sizes * (KEY_SIZE_LIMIT + 1) + span.size;
    for (; span.size > tail_size; span = (Text){span.data + VECTOR_SIZE, span.size - VECTOR_SIZE})
        add_vector(key, load_words(span.data));
#pragma GCC unroll 4
    for (size_t offset = 0; offset < tail_size; offset += VECTOR_SIZE)
        add_vector(key, load_masked(span, offset));
}

/* A copy of the cache's, which stays in registers. */
typedef struct {
    KeyEntry *const *first;
    size_t mask;
} Buckets;

KERNEL_PART Buckets buckets_of(const KeyCache *cache)
{
    return (Buckets){cache->buckets, cache->bucket_count - 1};
}

KERNEL_PART void *look_up(Buckets buckets, const KeyDraft *key, uint32_t hash)
{
    for (KeyEntry *entry = buckets.first[hash & buckets.mask]; entry; entry = entry->next) {
        if (UNLIKELY(entry->head.sizes != key->sizes || entry->head.size != key->size))
            continue;
        Words difference = {0};
#pragma GCC unroll 6
        for (size_t offset = 0; offset < key->size; offset += VECTOR_SIZE)
            difference |= load_words(entry->bytes + offset) ^ load_words(key->bytes + offset);
        if (LIKELY(is_zero(difference)))
            return entry->bytes + key->size;
    }
    return NULL;
}

/* Builds the row's key as the cache's probe. Its size is 0 if it is too long. */
static KERNEL __attribute__((noinline)) KeyDraft
draft_any_key(KeyCache *cache, const char *text, const uint16_t *starts, uint8_t variant)
{
    KeyDraft key = {.bytes = cache->probe_bytes, .sizes = variant};
    if (!cache->span_count)
        add_span(&key, (Text){text, 0}, VECTOR_SIZE);
    for (size_t i = 0; i < cache->span_count; i++) {
        const Text span = span_text(text, starts, cache->spans[i]);
        if (key.size + span.size > KEY_SIZE_LIMIT)
            return (KeyDraft){0};
        if (i == 0)
            add_span(&key, span, FIRST_SPAN_SIZE);
        else
            add_span(&key, span, VECTOR_SIZE);
    }
    return key;
}

static KERNEL __attribute__((noinline)) void *find_any_key(KeyCache *cache, const char *text,
                                                           const uint16_t *starts, uint8_t variant)
{
    const KeyDraft key = draft_any_key(cache, text, starts, variant);
    cache->probe = (KeyHead){key.sizes, finish_hash(key.state), (uint32_t)key.size};
    return look_up(buckets_of(cache), &key, cache->probe.hash);
}

/* The rest of a usual key, and its value. Every entry is followed by that much. */
KERNEL_PART void touch(const volatile KeyEntry *entry)
{
    (void)entry->bytes[KEY_LEAST_ROOM / 3];
    (void)entry->bytes[2 * KEY_LEAST_ROOM / 3];
    (void)entry->bytes[KEY_LEAST_ROOM - 1];
}

/* Hashing twice costs less than waiting for memory once a row: in these short loops, many rows'
 * misses overlap. They load, because a CPU drops prefetches when it is busy. */
static KERNEL void warm_entries(CsvRows rows, KeyCache *cache)
{
    static const char nothing[sizeof(KeyEntry) + KEY_LEAST_ROOM] __attribute__((aligned(8)));
    const Buckets buckets = buckets_of(cache);
    uint32_t hashes[CSV_KEY_ROW_LIMIT];
    const KeyEntry *entries[CSV_KEY_ROW_LIMIT];
    for (size_t row = 0; row < rows.count; row++)
        hashes[row] =
            finish_hash(draft_any_key(cache, rows.text, rows.starts + row * rows.columns, 0).state);
    for (size_t row = 0; row < rows.count; row++) {
        const KeyEntry *first = buckets.first[hashes[row] & buckets.mask];
        entries[row] = first ? first : (const KeyEntry *)nothing;
    }
    size_t seconds = 0;
    for (size_t row = 0; row < rows.count; row++) {
        const KeyEntry *entry = entries[row];
        touch(entry);
        entries[seconds] = entry->next;
        seconds += (entry->head.hash != hashes[row]) & (entry->next != NULL);
    }
    for (size_t i = 0; i < seconds; i++) {
        (void)*(KeyEntry *const volatile *)&entries[i]->next;
        touch(entries[i]);
    }
}

/* With short spans and a known number of them, the same key is built in registers. The first
 * span's size has a pass of its own: shorter chains let the CPU overlap more rows. */
KERNEL_PART void find_short_keys(CsvRows rows, const uint8_t *variants, KeyCache *cache,
                                 size_t span_count, void **values)
{
    const KeySpan spans[3] = {
        cache->spans[0],
        {cache->spans[1].first_column, cache->spans[1].end_column, false},
        {cache->spans[2].first_column, cache->spans[2].end_column, false},
    };
    const Buckets buckets = buckets_of(cache);
    Text firsts[CSV_KEY_ROW_LIMIT];
    const uint16_t *starts = rows.starts;
    for (size_t row = 0; row < rows.count; row++, starts += rows.columns)
        firsts[row] = span_text(rows.text, starts, spans[0]);
    starts = rows.starts;
    for (size_t row = 0; row < rows.count; row++, starts += rows.columns) {
        const Text first = firsts[row];
        const Text second = span_text(rows.text, starts, spans[1]);
        const Text third = span_count > 2 ? span_text(rows.text, starts, spans[2]) : (Text){0};
        if (UNLIKELY(first.size > FIRST_SPAN_SIZE || second.size > VECTOR_SIZE ||
                     third.size > VECTOR_SIZE)) {
            values[row] = find_any_key(cache, rows.text, starts, variants[row]);
            continue;
        }
        char bytes[FIRST_SPAN_SIZE + 2 * VECTOR_SIZE];
        KeyDraft key = {.bytes = bytes, .sizes = variants[row]};
        add_span(&key, first, FIRST_SPAN_SIZE);
        add_span(&key, second, VECTOR_SIZE);
        if (span_count > 2)
            add_span(&key, third, VECTOR_SIZE);
        values[row] = look_up(buckets, &key, finish_hash(key.state));
    }
}

static KERNEL void find_keys(CsvRows rows, const uint8_t *variants, KeyCache *cache, void **values)
{
    if (rows.count > 1 && key_cache_is_large(cache))
        warm_entries(rows, cache);
    const bool may_be_short =
        rows.count > 1 && !cache->spans[1].drops_last_number && !cache->spans[2].drops_last_number;
    if (may_be_short && cache->span_count == 2) {
        find_short_keys(rows, variants, cache, 2, values);
    } else if (may_be_short && cache->span_count == 3) {
        find_short_keys(rows, variants, cache, 3, values);
    } else {
        for (size_t row = 0; row < rows.count; row++)
            values[row] =
                find_any_key(cache, rows.text, rows.starts + row * rows.columns, variants[row]);
    }
}
