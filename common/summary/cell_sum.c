#include "common/summary/cell_sum.h"

static ALWAYS_INLINE void add_times(TimesSum *sum, const Times *times, BinCounter *counter)
{
    if (!times->count)
        return;
    Times *into = &sum->times;
    if (times->count > times->batched) {
        const bool is_first = into->count == into->batched;
        into->min_us = is_first ? times->min_us : MIN(into->min_us, times->min_us);
        into->max_us = MAX(into->max_us, times->max_us);
        histogram_sum_add(&sum->histogram, times->histogram, counter);
    }
    into->count = add_saturating(into->count, times->count);
    into->batched = add_saturating(into->batched, times->batched);
    into->sum_us = add_saturating(into->sum_us, times->sum_us);
}

void times_sum_add(TimesSum *sum, const Times *times, BinCounter *counter)
{
    add_times(sum, times, counter);
}

Times times_sum_result(const TimesSum *sum, BinCounter *counter, Arena *arena)
{
    Times result = sum->times;
    if (result.count > result.batched)
        result.histogram = arena_copy(arena, histogram_sum_pack(&sum->histogram, counter));
    return result;
}

void times_sum_clear(TimesSum *sum)
{
    sum->times = (Times){0};
    histogram_sum_clear(&sum->histogram);
}

void times_sum_free(TimesSum *sum)
{
    sum->times = (Times){0};
    histogram_sum_free(&sum->histogram);
}

static Text append_text(Buffer *texts, Text text)
{
    const Text copy = {texts->data + texts->size, text.size};
    buffer_append(texts, text);
    return copy;
}

static void append_key(Buffer *texts, KeyCount *key)
{
    key->code = append_text(texts, key->code);
    key->message = append_text(texts, key->message);
}

/* Moves the keys' texts to a roomier buffer, leaving those of dropped keys behind. */
static void make_room(KeyCountsSum *sum, size_t size)
{
    for (size_t i = 0; i < sum->keys.count; i++)
        size += sum->keys.items[i].code.size + sum->keys.items[i].message.size;
    Buffer texts = {0};
    buffer_reserve(&texts, 2 * size + 16);
    for (size_t i = 0; i < sum->keys.count; i++)
        append_key(&texts, &sum->keys.items[i]);
    buffer_free(&sum->texts);
    sum->texts = texts;
}

static void insert_key(KeyCountsSum *sum, size_t at, KeyCount key)
{
    if (sum->keys.count == KEY_COUNT_LIMIT) {
        const KeyCount *dropped =
            at == KEY_COUNT_LIMIT ? &key : &sum->keys.items[--sum->keys.count];
        sum->other = add_saturating(sum->other, dropped->count);
        if (dropped == &key)
            return;
    }
    const size_t size = key.code.size + key.message.size;
    if (!sum->texts.data || sum->texts.capacity - sum->texts.size < size)
        make_room(sum, size);
    append_key(&sum->texts, &key);
    LIST_RESERVE(&sum->keys, sum->keys.count + 1);
    KeyCount *keys = sum->keys.items;
    memmove(keys + at + 1, keys + at, (sum->keys.count++ - at) * sizeof *keys);
    keys[at] = key;
}

/* Keys before `*from` are known to be smaller. */
static void add_key(KeyCountsSum *sum, const KeyCount *key, size_t *from)
{
    size_t low = *from, high = sum->keys.count;
    while (low < high) {
        const size_t middle = low + (high - low - 1) / 2;
        KeyCount *known = &sum->keys.items[middle];
        const int order = key_count_compare(key, known);
        if (order == 0) {
            known->count = add_saturating(known->count, key->count);
            *from = middle + 1;
            return;
        }
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    insert_key(sum, low, *key);
    *from = low;
}

static void add_keys(KeyCountsSum *sum, const KeyCounts *keys)
{
    sum->other = add_saturating(sum->other, keys->other);
    for (size_t i = 0, from = 0; i < keys->count; i++)
        add_key(sum, &keys->items[i], &from);
}

static KeyCount *copy_keys(const KeyCountsSum *sum, size_t spare, Arena *arena)
{
    KeyCount *items = arena_take(arena, (sum->keys.count + spare) * sizeof *items);
    for (size_t i = 0; i < sum->keys.count; i++) {
        const KeyCount *key = &sum->keys.items[i];
        items[i] =
            (KeyCount){arena_copy(arena, key->code), arena_copy(arena, key->message), key->count};
    }
    return items;
}

static void clear_keys(KeyCountsSum *sum)
{
    sum->keys.count = sum->texts.size = 0;
    sum->other = 0;
}

static void free_keys(KeyCountsSum *sum)
{
    free(sum->keys.items);
    buffer_free(&sum->texts);
}

static bool has_one_short_code(const KeyCounts *codes)
{
    return codes->count == 1 && !codes->other && codes->items->code.size == USUAL_CODE_SIZE;
}

static bool add_usual_code(CellSum *sum, const KeyCounts *codes)
{
    if (!has_one_short_code(codes))
        return false;
    if (!sum->usual_count)
        memcpy(sum->usual_code, codes->items->code.data, USUAL_CODE_SIZE);
    else if (memcmp(sum->usual_code, codes->items->code.data, USUAL_CODE_SIZE) != 0)
        return false;
    sum->usual_count = add_saturating(sum->usual_count, codes->items->count);
    return true;
}

static void prefetch_end(const Buffer *buffer)
{
    if (buffer->data)
        __builtin_prefetch(buffer->data + buffer->size);
}

static void prefetch_start(const Buffer *buffer)
{
    if (buffer->size)
        prefetch_bytes(buffer->data, MIN(buffer->size, 512));
}

static void prefetch_keys(const KeyCountsSum *sum)
{
    if (!sum->keys.count)
        return;
    prefetch_bytes(sum->keys.items, MIN(sum->keys.count, 4) * sizeof(KeyCount));
    prefetch_start(&sum->texts);
}

void cell_sum_prefetch(const CellSum *sum, const Cell *cell)
{
    prefetch_bytes(sum, offsetof(CellSum, failed));
    __builtin_prefetch(cell->succeeded.histogram.data);
    __builtin_prefetch(cell->codes.items);
    if (cell->failed.count)
        prefetch_bytes(&sum->failed, sizeof *sum - offsetof(CellSum, failed));
}

void cell_sum_prefetch_parts(const CellSum *sum, const Cell *cell)
{
    prefetch_end(&sum->succeeded.histogram.parts);
    if (cell->failed.count) {
        prefetch_end(&sum->failed.histogram.parts);
        prefetch_keys(&sum->codes);
        prefetch_keys(&sum->failures);
    }
}

void cell_sum_prefetch_result(const CellSum *sum)
{
    prefetch_start(&sum->succeeded.histogram.parts);
    prefetch_start(&sum->failed.histogram.parts);
    prefetch_keys(&sum->codes);
    prefetch_keys(&sum->failures);
}

void cell_sum_add(CellSum *sum, const Cell *cell, BinCounter *counter)
{
    sum->span = sum->has_span ? span_join(sum->span, cell->span) : cell->span;
    sum->has_span = !span_is_empty(sum->span);
    add_times(&sum->succeeded, &cell->succeeded, counter);
    if (!add_usual_code(sum, &cell->codes))
        add_keys(&sum->codes, &cell->codes);
    if (cell->failed.count) {
        times_sum_add(&sum->failed, &cell->failed, counter);
        add_keys(&sum->failures, &cell->failures);
    }
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++) {
        Total *total = &sum->totals[kind];
        total->sum = add_saturating(total->sum, cell->totals[kind].sum);
        total->samples = add_saturating(total->samples, cell->totals[kind].samples);
    }
}

/* Sorts the usual code in, as add_key would, but leaves the sum alone and allocates nothing. */
static KeyCounts codes_result(const CellSum *sum, Arena *arena)
{
    KeyCount *items = copy_keys(&sum->codes, 1, arena);
    KeyCounts codes = {items, sum->codes.keys.count, sum->codes.other};
    if (!sum->usual_count)
        return codes;
    const KeyCount usual = {arena_copy(arena, (Text){sum->usual_code, USUAL_CODE_SIZE}),
                            .count = sum->usual_count};
    size_t at = 0;
    while (at < codes.count && code_compare(items[at].code, usual.code) < 0)
        at++;
    if (at < codes.count && code_compare(items[at].code, usual.code) == 0) {
        items[at].count = add_saturating(items[at].count, usual.count);
        return codes;
    }
    memmove(items + at + 1, items + at, (codes.count++ - at) * sizeof *items);
    items[at] = usual;
    if (codes.count > KEY_COUNT_LIMIT)
        codes.other = add_saturating(codes.other, items[--codes.count].count);
    return codes;
}

Cell cell_sum_result(const CellSum *sum, BinCounter *counter, Arena *arena)
{
    Cell cell = {
        .span = sum->has_span ? sum->span : SPAN_EMPTY,
        .succeeded = times_sum_result(&sum->succeeded, counter, arena),
        .failed = times_sum_result(&sum->failed, counter, arena),
        .codes = codes_result(sum, arena),
        .failures = {copy_keys(&sum->failures, 0, arena), sum->failures.keys.count,
                     sum->failures.other},
    };
    memcpy(cell.totals, sum->totals, sizeof cell.totals);
    return cell;
}

void cell_sum_clear(CellSum *sum)
{
    sum->has_span = false;
    sum->usual_count = 0;
    times_sum_clear(&sum->succeeded);
    times_sum_clear(&sum->failed);
    clear_keys(&sum->codes);
    clear_keys(&sum->failures);
    memset(sum->totals, 0, sizeof sum->totals);
}

void cell_sum_free(CellSum *sum)
{
    times_sum_free(&sum->succeeded);
    times_sum_free(&sum->failed);
    free_keys(&sum->codes);
    free_keys(&sum->failures);
    *sum = (CellSum){0};
}
