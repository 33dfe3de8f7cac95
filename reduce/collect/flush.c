#include "reduce/collect/flush.h"

/* How far ahead to prefetch: in their new order, things lie all over memory. */
enum { STEP = 4 };

static uint64_t window_number(int64_t instant_us, int64_t interval_us)
{
    return (uint64_t)((instant_us + interval_us) / interval_us);
}

static uint64_t cell_rank(const uint32_t *ranks, uint32_t cell)
{
    return 2 * ranks[cell / 2] + cell % 2;
}

static void begin_window(Flusher *flusher)
{
    if (!flusher->counter)
        flusher->counter = bin_counter_new();
    arena_reset(&flusher->arena);
    flusher->cells.count = 0;
}

static bool end_window(Flusher *flusher, Window window, Error *error)
{
    window.cells = flusher->cells.items;
    window.cell_count = flusher->cells.count;
    return window_store_add(flusher->store, &window, &flusher->scratch, error);
}

static void sort_tallies(Flusher *flusher, const TallyTable *table)
{
    const int64_t interval_us = window_store_interval_us(flusher->store);
    flusher->order.count = 0;
    const LabelOrder labels = label_table_lock_order(flusher->labels);
    for (size_t i = 0; i < table->all.count; i++) {
        /* Start delays pass as the first label, which exists since their rows had one. */
        const TallyEntry *entry = &table->all.items[i];
        LIST_PUSH(&flusher->order,
                  (Place){window_number(entry->window_start_us, interval_us),
                          cell_rank(labels.ranks, entry->cell) << ORDER_INDEX_BITS | i});
    }
    label_table_unlock(flusher->labels);
    places_sort(&flusher->order, &flusher->spare);
}

static void prefetch_tallies(const TallyEntry *entries, const Place *next)
{
    __builtin_prefetch(&entries[place_index(next[3 * STEP])]);
    prefetch_bytes(entries[place_index(next[2 * STEP])].tally, sizeof(Tally) + 32);
    const Tally *soon = entries[place_index(next[STEP])].tally;
    __builtin_prefetch(soon->chunk);
    prefetch_bytes(soon->series, sizeof(Series));
}

bool flush_tallies(Flusher *flusher, TallyTable *table, Error *error)
{
    if (!table->all.count)
        return true;
    sort_tallies(flusher, table);
    const Place *end = flusher->order.items + flusher->order.count;
    bool is_good = true;
    for (const Place *first = flusher->order.items, *next = first; next < end; first = next) {
        Window window = {.start_us = table->all.items[place_index(*first)].window_start_us};
        begin_window(flusher);
        for (; next < end && next->window == first->window; next++) {
            const Tally *tally = table->all.items[place_index(*next)].tally;
            if (end - next > 3 * STEP)
                prefetch_tallies(table->all.items, next);
            series_forget_tally(tally->series);
            if (tally->series->is_start_delay)
                window.start_delay = tally_times(tally, flusher->counter, &flusher->arena);
            else
                LIST_PUSH(&flusher->cells, tally_cell(tally, flusher->counter, &flusher->arena));
        }
        is_good = is_good && end_window(flusher, window, error);
    }
    tally_table_clear(table);
    return is_good;
}

static void sort_haul(Flusher *flusher, const PoolHaul *haul)
{
    const int64_t interval_us = window_store_interval_us(flusher->store);
    LIST_RESERVE(&flusher->order, haul->chunks.count * POOL_CHUNK_ROWS);
    /* A copy, so that other threads need not wait while all these rows are gone through. */
    const LabelOrder labels = label_table_lock_order(flusher->labels);
    uint32_t *ranks = memcpy(memory_resize(NULL, labels.count, sizeof *ranks), labels.ranks,
                             labels.count * sizeof *ranks);
    LIST_RESERVE(&flusher->ranked_labels, labels.count);
    flusher->ranked_labels.count = labels.count;
    for (size_t id = 0; id < labels.count; id++)
        flusher->ranked_labels.items[ranks[id]] = labels.texts[id];
    label_table_unlock(flusher->labels);

    Place *next = flusher->order.items;
    for (size_t chunk = 0; chunk < haul->chunks.count; chunk++) {
        for (size_t i = 0; i < haul->chunks.items[chunk]->count; i++) {
            const PooledRow *row = &haul->chunks.items[chunk]->rows[i];
            const uint64_t series =
                cell_rank(ranks, row->tag.cell) << OUTCOME_BITS | row->tag.outcome;
            *next++ = (Place){window_number(row->start_us, interval_us),
                              series << ORDER_INDEX_BITS | (chunk * POOL_CHUNK_ROWS + i)};
        }
    }
    flusher->order.count = (size_t)(next - flusher->order.items);
    free(ranks);
    places_sort(&flusher->order, &flusher->spare);
}

static const PooledRow *row_at(const PoolHaul *haul, Place place)
{
    return &haul->chunks.items[place_index(place) / POOL_CHUNK_ROWS]
                ->rows[place_index(place) % POOL_CHUNK_ROWS];
}

/* Makes a cell of the rows that are like the one at `*next`, by way of a tally. */
static Cell take_pooled_cell(Flusher *flusher, const PoolHaul *haul, const Place **next,
                             const Place *end)
{
    const Place *first = *next, *last = first;
    while (last + 1 < end && places_are_alike(last[1], *first))
        last++;
    const size_t count = (size_t)(last + 1 - first);
    const uint64_t rank = first->key >> (ORDER_INDEX_BITS + OUTCOME_BITS);
    Series series = *haul->outcomes.items[(first->key >> ORDER_INDEX_BITS) % (1 << OUTCOME_BITS)];
    series.label.text = flusher->ranked_labels.items[rank / 2];
    series.is_transaction = rank % 2;
    if (rank / 2 + 2 * STEP < flusher->ranked_labels.count)
        __builtin_prefetch(flusher->ranked_labels.items[rank / 2 + 2 * STEP].data);
    TimeChunk *chunk =
        (TimeChunk *)buffer_reserve(&flusher->times, sizeof *chunk + count * sizeof(uint64_t));
    *chunk = (TimeChunk){.capacity = count};
    Tally tally = {.next = chunk->times_us, .span = SPAN_EMPTY, .chunk = chunk, .series = &series};
    for (; *next <= last; ++*next) {
        const PooledRow *row = row_at(haul, **next);
        if (end - *next > 4 * STEP)
            prefetch_bytes(row_at(haul, (*next)[4 * STEP]), sizeof *row);
        *tally.next++ = row->time_us;
        tally.span = span_join(tally.span, (Span){row->start_us, row->start_us + row->span_us});
        for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
            tally.totals[kind] += row->totals[kind];
    }
    return tally_cell(&tally, flusher->counter, &flusher->arena);
}

bool flush_haul(Flusher *flusher, const PoolHaul *haul, Error *error)
{
    sort_haul(flusher, haul);
    const int64_t interval_us = window_store_interval_us(flusher->store);
    const Place *end = flusher->order.items + flusher->order.count;
    for (const Place *first = flusher->order.items, *next = first; next < end; first = next) {
        begin_window(flusher);
        while (next < end && next->window == first->window)
            LIST_PUSH(&flusher->cells, take_pooled_cell(flusher, haul, &next, end));
        if (!end_window(
                flusher,
                (Window){.start_us = window_start_of(row_at(haul, *first)->start_us, interval_us)},
                error))
            return false;
    }
    return true;
}

void flusher_free(Flusher *flusher)
{
    free(flusher->order.items);
    free(flusher->spare.items);
    free(flusher->ranked_labels.items);
    buffer_free(&flusher->times);
    free(flusher->cells.items);
    arena_free(&flusher->arena);
    bin_counter_free(flusher->counter);
    store_scratch_free(&flusher->scratch);
}
