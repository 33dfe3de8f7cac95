#include "reduce/collect/tally.h"

enum { FIRST_CHUNK = 2, LARGEST_CHUNK = 256, LEAST_SLOTS = 1024 };
enum { LEAST_RANGE_MS = 256, LARGEST_RANGE_MS = 4096 };

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static void forget_tallies(Series *series)
{
    static Tally nowhere = {.window_start_us = INT64_MIN};
    series->recent = &nowhere;
    series->latest = NULL;
    series->is_indexed = false;
}

Series series_new(uint32_t cell, const Outcome *outcome)
{
    Series series = {.outcome = outcome, .cell = cell};
    forget_tallies(&series);
    return series;
}

static void add_chunk(TallyTable *table, Tally *tally, size_t capacity)
{
    TimeChunk *chunk = arena_take(&table->arena, sizeof *chunk + capacity * sizeof(uint64_t));
    *chunk = (TimeChunk){tally->chunk, capacity};
    tally->chunk = chunk;
    tally->next = chunk->times_us;
    tally->end = chunk->times_us + capacity;
}

static void start_counting(TallyTable *table, Tally *tally, size_t counted_ms)
{
    const size_t size = counted_ms * sizeof *tally->counts;
    tally->counts = memset(arena_take(&table->arena, size), 0, size);
    tally->counted_ms = counted_ms;
}

/* Enough for nearly all times like those in the chunk; 0 if too many could not be counted. */
static size_t range_to_count(const TimeChunk *chunk)
{
    for (size_t range_ms = LEAST_RANGE_MS; range_ms <= LARGEST_RANGE_MS; range_ms *= 2) {
        size_t outside = 0;
        for (size_t i = 0; i < chunk->capacity; i++)
            outside += exact_ms(chunk->times_us[i]) >= range_ms;
        if (outside <= chunk->capacity / 128)
            return range_ms;
        if (outside == chunk->capacity && exact_ms(chunk->times_us[0]) > UINT32_MAX)
            break;
    }
    return 0;
}

void tally_grow(TallyTable *table, Tally *tally)
{
    const TimeChunk *full = tally->chunk;
    const bool has_become_busy =
        full->capacity == LARGEST_CHUNK && full->earlier->capacity < LARGEST_CHUNK;
    const size_t range_ms = has_become_busy ? range_to_count(full) : 0;
    if (has_become_busy)
        tally->series->counted_ms = (uint16_t)range_ms;
    if (range_ms && !tally->counts)
        start_counting(table, tally, range_ms);
    add_chunk(table, tally, MIN(4 * full->capacity, LARGEST_CHUNK));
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
    LIST_PUSH(&table->all, (TallyEntry){tally, window_start_us, series->cell});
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

/* The slot of the tally, with room to fill it. */
static Tally **find_slot(TallyTable *table, const Series *series, int64_t window_start_us)
{
    if (3 * table->indexed_count >= table->slot_count)
        grow_slots(table);
    Tally **slot = probe(table, series, window_start_us);
    table->indexed_count += !*slot;
    return slot;
}

/* The link to the tally, or to the place for it. Null if that is far back. */
static Tally **find_link(Series *series, int64_t window_start_us)
{
    enum { LONGEST_WALK = 16 };
    Tally **link = &series->latest;
    for (unsigned steps = 0; *link && (*link)->window_start_us > window_start_us; steps++) {
        if (steps == LONGEST_WALK)
            return NULL;
        link = &(*link)->earlier;
    }
    return link;
}

Tally *tally_find(TallyTable *table, Series *series, int64_t window_start_us)
{
    Tally **place = series->is_indexed ? NULL : find_link(series, window_start_us);
    if (!place) {
        for (Tally *listed = series->latest; listed; listed = listed->earlier)
            *find_slot(table, series, listed->window_start_us) = listed;
        series->latest = NULL;
        series->is_indexed = true;
        place = find_slot(table, series, window_start_us);
    }
    if (!*place || (*place)->window_start_us != window_start_us) {
        Tally *tally = tally_new(table, series, window_start_us);
        tally->earlier = *place;
        *place = tally;
        if (series->counted_ms)
            start_counting(table, tally, series->counted_ms);
    }
    if (window_start_us != WINDOW_UNDATED)
        series->recent = *place;
    return *place;
}

static Times add_counts(const Tally *tally, BinCounter *counter)
{
    const CountedMs added = bin_counter_add_counts(counter, tally->counts, tally->counted_ms);
    return (Times){.count = added.count,
                   .sum_us = added.sum_ms * US_PER_MS,
                   .min_us = added.count ? added.min_ms * US_PER_MS : UINT64_MAX,
                   .max_us = added.max_ms * US_PER_MS};
}

Times tally_times(const Tally *tally, BinCounter *counter)
{
    if (tally->batched)
        return (Times){.count = tally->batched,
                       .batched = tally->batched,
                       .sum_us = tally->chunk->times_us[0]};
    Times times = add_counts(tally, counter);
    for (const TimeChunk *chunk = tally->chunk; chunk; chunk = chunk->earlier) {
        const size_t count =
            chunk == tally->chunk ? (size_t)(tally->next - chunk->times_us) : chunk->capacity;
        uint64_t sum_us = 0; /* a chunk is too short to overflow it */
        for (size_t i = 0; i < count; i++) {
            sum_us += chunk->times_us[i];
            times.min_us = MIN(times.min_us, chunk->times_us[i]);
            times.max_us = MAX(times.max_us, chunk->times_us[i]);
        }
        times.count += count;
        times.sum_us = add_saturating(times.sum_us, sum_us);
        bin_counter_add_values(counter, chunk->times_us, count);
    }
    /* Such as a window's stragglers, or a load that has ebbed. */
    if (tally->counts && times.count < LARGEST_CHUNK / 4)
        tally->series->counted_ms = 0;
    times.histogram = bin_counter_pack(counter);
    return times;
}

void tally_table_clear(TallyTable *table)
{
    for (size_t i = 0; i < table->all.count; i++)
        forget_tallies(table->all.items[i].tally->series);
    if (table->indexed_count)
        memset(table->slots, 0, table->slot_count * sizeof(Tally *));
    table->all.count = table->indexed_count = 0;
    arena_reset(&table->arena);
}

void tally_table_free(TallyTable *table)
{
    free(table->all.items);
    free(table->slots);
    arena_free(&table->arena);
}
