#include "reduce/collect/tally.h"

enum { FIRST_CHUNK = 2, LARGEST_CHUNK = 256, LEAST_SLOTS = 1024 };

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

void series_forget_tally(Series *series)
{
    static Tally nowhere = {.window_start_us = INT64_MIN};
    series->recent = &nowhere;
}

static void add_chunk(TallyTable *table, Tally *tally, size_t capacity)
{
    TimeChunk *chunk = arena_take(&table->arena, sizeof *chunk + capacity * sizeof(uint64_t));
    *chunk = (TimeChunk){tally->chunk, capacity};
    tally->chunk = chunk;
    tally->next = chunk->times_us;
    tally->end = chunk->times_us + capacity;
}

void tally_grow(TallyTable *table, Tally *tally)
{
    add_chunk(table, tally, MIN(4 * tally->chunk->capacity, LARGEST_CHUNK));
}

uint32_t hash_window(int64_t window_start_us)
{
    const uint64_t product = (uint64_t)window_start_us * GOLDEN_RATIO;
    return (uint32_t)((product ^ product >> 32) * GOLDEN_RATIO >> 32);
}

Tally *tally_new(TallyTable *table, Series *series, int64_t window_start_us)
{
    Tally *tally = arena_take(&table->arena, sizeof *tally);
    *tally = (Tally){
        .window_start_us = window_start_us,
        .window_hash = hash_window(window_start_us),
        .span = SPAN_EMPTY,
        .series = series,
    };
    add_chunk(table, tally, FIRST_CHUNK);
    LIST_PUSH(&table->all, tally);
    return tally;
}

static Tally **probe(const TallyTable *table, const Series *series, int64_t window_start_us)
{
    for (size_t i = ((uintptr_t)series * GOLDEN_RATIO >> 32) + hash_window(window_start_us);; i++) {
        Tally **slot = &table->slots[i & (table->slot_count - 1)];
        if (!*slot || ((*slot)->series == series && (*slot)->window_start_us == window_start_us))
            return slot;
    }
}

static void grow_slots(TallyTable *table)
{
    Tally **old = table->slots;
    const size_t old_count = table->slot_count;
    table->slot_count = MAX(2 * old_count, LEAST_SLOTS);
    table->slots = memory_new(table->slot_count, sizeof(Tally *));
    for (size_t i = 0; i < old_count; i++) {
        if (old[i])
            *probe(table, old[i]->series, old[i]->window_start_us) = old[i];
    }
    free(old);
}

Tally *tally_find(TallyTable *table, Series *series, int64_t window_start_us)
{
    while (3 * table->all.count >= table->slot_count)
        grow_slots(table);
    Tally **slot = probe(table, series, window_start_us);
    if (!*slot)
        *slot = tally_new(table, series, window_start_us);
    if (window_start_us != WINDOW_UNDATED)
        series->recent = *slot;
    return *slot;
}

Times tally_times(const Tally *tally, BinCounter *counter, Arena *arena)
{
    if (tally->batched)
        return (Times){.count = tally->batched,
                       .batched = tally->batched,
                       .sum_us = tally->chunk->times_us[0]};
    Times times = {.min_us = UINT64_MAX};
    for (const TimeChunk *chunk = tally->chunk; chunk; chunk = chunk->earlier) {
        const size_t count =
            chunk == tally->chunk ? (size_t)(tally->next - chunk->times_us) : chunk->capacity;
        uint64_t sum_us = 0; /* a chunk of the largest times still fits */
        for (size_t i = 0; i < count; i++) {
            sum_us += chunk->times_us[i];
            times.min_us = MIN(times.min_us, chunk->times_us[i]);
            times.max_us = MAX(times.max_us, chunk->times_us[i]);
        }
        times.count += count;
        times.sum_us = add_saturating(times.sum_us, sum_us);
        bin_counter_add_values(counter, chunk->times_us, count);
    }
    times.histogram = arena_copy(arena, bin_counter_pack(counter));
    return times;
}

static KeyCounts one_key(Text code, Text message, uint64_t count, Arena *arena)
{
    KeyCount *key = arena_take(arena, sizeof *key);
    *key = (KeyCount){code, message, count};
    return (KeyCounts){.items = key, .count = 1};
}

Cell tally_cell(const Tally *tally, BinCounter *counter, Arena *arena)
{
    const Series *series = tally->series;
    const Times times = tally_times(tally, counter, arena);
    Cell cell = {
        .label = series->label.text,
        .is_transaction = series->is_transaction,
        .span = tally->span,
        .codes = one_key(series->code, (Text){0}, times.count, arena),
    };
    if (series->has_failed) {
        cell.failed = times;
        cell.failures = one_key(series->code, series->message, times.count, arena);
    } else {
        cell.succeeded = times;
    }
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        cell.totals[kind] =
            (Total){tally->totals[kind], series->totals & VALUE_BIT(kind) ? times.count : 0};
    return cell;
}

void tally_table_clear(TallyTable *table)
{
    for (size_t i = 0; i < table->all.count; i++)
        series_forget_tally(table->all.items[i]->series);
    if (table->slots)
        memset(table->slots, 0, table->slot_count * sizeof(Tally *));
    table->all.count = 0;
    arena_reset(&table->arena);
}

void tally_table_free(TallyTable *table)
{
    free(table->all.items);
    free(table->slots);
    arena_free(&table->arena);
}
