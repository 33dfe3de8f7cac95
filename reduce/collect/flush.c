#include "reduce/collect/flush.h"

/* How far ahead to prefetch: in their new order, things lie all over memory. */
enum { STEP = 4 };

static uint32_t cell_rank(const Flusher *flusher, uint32_t cell)
{
    return cell_number(flusher->order.ranks.items[cell / 2], cell % 2);
}

static Text label_at(const Flusher *flusher, const Place *place)
{
    const Text *label = &flusher->order.texts.items[place->key / 2];
    if (place->key / 2 + 2 * STEP < flusher->order.texts.count)
        __builtin_prefetch(label[2 * STEP].data);
    return *label;
}

static bool finish_window(Flusher *flusher, Times start_delay, Error *error)
{
    flusher->cells_made += flusher->draft.cell_count;
    return draft_finish(&flusher->draft, &start_delay, flusher->store, error);
}

static void prefetch_tallies(const TallyEntry *entries, const Place *next)
{
    prefetch_bytes(entries[next[2 * STEP].index].tally, sizeof(Tally) + 32);
    const Tally *soon = entries[next[STEP].index].tally;
    __builtin_prefetch(soon->chunk);
    prefetch_bytes(soon->series, sizeof(Series));
}

static bool draft_tallies(Flusher *flusher, const TallyEntry *entries, Error *error)
{
    places_sort(&flusher->by_cell, &flusher->sorter);
    const Place *end = flusher->by_cell.items + flusher->by_cell.count;
    for (const Place *place = flusher->by_cell.items; place < end; place++) {
        if (end - place > 2 * STEP)
            prefetch_tallies(entries, place);
        const Tally *tally = entries[place->index].tally;
        CellPart part = {tally->series->outcome, tally->span,
                         .times = tally_times(tally, flusher->draft.counter)};
        memcpy(part.totals, tally->totals, sizeof part.totals);
        const bool ends_cell = place + 1 == end || place[1].key != place->key;
        if (!draft_add(&flusher->draft, label_at(flusher, place), &part, ends_cell, error))
            return false;
    }
    return true;
}

/* Takes the tallies of one window off the front of those up to `end`. */
static bool flush_tally_window(Flusher *flusher, const TallyEntry *entries, const Place **next,
                               const Place *end, Error *error)
{
    const int64_t start_us = entries[(*next)->index].window_start_us;
    const Tally *start_delays = NULL;
    flusher->by_cell.count = 0;
    for (; *next < end && entries[(*next)->index].window_start_us == start_us; ++*next) {
        const TallyEntry *entry = &entries[(*next)->index];
        if (entry->cell == START_DELAY_CELL)
            start_delays = entry->tally;
        else
            LIST_PUSH(&flusher->by_cell, (Place){cell_rank(flusher, entry->cell), (*next)->index});
    }
    draft_begin(&flusher->draft, start_us);
    return draft_tallies(flusher, entries, error) &&
           finish_window(flusher,
                         start_delays ? tally_times(start_delays, flusher->draft.counter)
                                      : (Times){0},
                         error);
}

bool flush_tallies(Flusher *flusher, TallyTable *table, Error *error)
{
    const TallyList all = table->all;
    if (!all.count)
        return true;
    const int64_t interval_us = window_store_interval_us(flusher->store);
    label_table_update_order(flusher->labels, &flusher->order);
    Place *places = places_reset(&flusher->by_window, all.count);
    for (uint32_t i = 0; i < all.count; i++)
        places[i] = (Place){window_sort_key(all.items[i].window_start_us, interval_us), i};
    places_sort(&flusher->by_window, &flusher->sorter);
    bool is_good = true;
    const Place *end = flusher->by_window.items + all.count;
    for (const Place *next = flusher->by_window.items; is_good && next < end;)
        is_good = flush_tally_window(flusher, all.items, &next, end, error);
    tally_table_clear(table);
    return is_good;
}

static const PooledRow *row_at(const PoolHaul *haul, const Place *place)
{
    return &haul->chunks.items[place->index / POOL_CHUNK_ROWS]
                ->rows[place->index % POOL_CHUNK_ROWS];
}

/* False, with `part` unfinished, unless the rows have one outcome. */
static ALWAYS_INLINE bool add_up_rows(Flusher *flusher, const PoolHaul *haul, const Place *first,
                                      size_t count, CellPart *part)
{
    LIST_RESERVE(&flusher->times_us, count);
    uint64_t *times_us = flusher->times_us.items, totals[TOTAL_KINDS] = {0};
    const uint32_t outcome = row_at(haul, first)->tag.outcome;
    uint32_t difference = 0;
    Times times = {.count = count, .min_us = UINT64_MAX};
    Span span = SPAN_EMPTY;
    for (size_t i = 0; i < count; i++) {
        const PooledRow *row = row_at(haul, first + i);
        difference |= row->tag.outcome ^ outcome;
        times_us[i] = row->time_us;
        times.sum_us += row->time_us;
        times.min_us = MIN(times.min_us, row->time_us);
        times.max_us = MAX(times.max_us, row->time_us);
        span = span_join(span, (Span){row->start_us, row->start_us + row->span_us});
#pragma GCC unroll 4
        for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
            totals[kind] += row->totals[kind];
    }
    if (difference)
        return false;
    times.histogram = bin_counter_pack_values(flusher->draft.counter, times_us, count);
    *part = (CellPart){&haul->outcomes.items[outcome], span, .times = times};
    memcpy(part->totals, totals, sizeof totals);
    return true;
}

static bool draft_mixed_cell(Flusher *flusher, const PoolHaul *haul, const Place *rows,
                             size_t count, Error *error)
{
    Place *places = places_reset(&flusher->by_outcome, count);
    for (size_t i = 0; i < count; i++)
        places[i] = (Place){row_at(haul, rows + i)->tag.outcome, rows[i].index};
    places_sort(&flusher->by_outcome, &flusher->sorter);
    const Place *end = flusher->by_outcome.items + count;
    for (const Place *first = flusher->by_outcome.items, *next; first < end; first = next) {
        next = places_run_end(first, end);
        CellPart part;
        if (add_up_rows(flusher, haul, first, (size_t)(next - first), &part) &&
            !draft_add(&flusher->draft, label_at(flusher, rows), &part, next == end, error))
            return false;
    }
    return true;
}

static bool draft_rows(Flusher *flusher, const PoolHaul *haul, Error *error)
{
    places_sort(&flusher->by_cell, &flusher->sorter);
    const Place *end = flusher->by_cell.items + flusher->by_cell.count;
    for (const Place *first = flusher->by_cell.items, *next; first < end; first = next) {
        next = first;
        do {
            if (end - next > 8 * STEP)
                prefetch_bytes(row_at(haul, next + 8 * STEP), sizeof(PooledRow));
        } while (++next < end && next->key == first->key);
        const size_t count = (size_t)(next - first);
        CellPart part;
        if (!(add_up_rows(flusher, haul, first, count, &part)
                  ? draft_add(&flusher->draft, label_at(flusher, first), &part, true, error)
                  : draft_mixed_cell(flusher, haul, first, count, error)))
            return false;
    }
    return true;
}

/* Takes the rows of one window off the front of those up to `end`. */
static bool flush_row_window(Flusher *flusher, const PoolHaul *haul, const Place **next,
                             const Place *end, Error *error)
{
    const int64_t interval_us = window_store_interval_us(flusher->store);
    const Place *first = *next;
    const WindowKey window = {.start_us =
                                  window_start_of(row_at(haul, first)->start_us, interval_us)};
    const size_t most = (size_t)(places_run_end(first, end) - first);
    Place *places = places_reset(&flusher->by_cell, most);
    size_t count = 0;
    for (; count < most; count++) {
        const PooledRow *row = row_at(haul, first + count);
        if (!window_covers(window, row->start_us, interval_us))
            break;
        places[count] = (Place){cell_rank(flusher, row->tag.cell), first[count].index};
    }
    flusher->by_cell.count = count;
    *next += count;
    draft_begin(&flusher->draft, window.start_us);
    return draft_rows(flusher, haul, error) && finish_window(flusher, (Times){0}, error);
}

bool flush_haul(Flusher *flusher, const PoolHaul *haul, Error *error)
{
    const int64_t interval_us = window_store_interval_us(flusher->store);
    label_table_update_order(flusher->labels, &flusher->order);
    Place *place = places_reset(&flusher->by_window, pool_haul_rows(haul));
    for (uint32_t number = 0; number < haul->chunks.count; number++) {
        const PoolChunk *chunk = haul->chunks.items[number];
        for (uint32_t i = 0; i < chunk->count; i++)
            *place++ = (Place){window_sort_key(chunk->rows[i].start_us, interval_us),
                               number * POOL_CHUNK_ROWS + i};
    }
    places_sort(&flusher->by_window, &flusher->sorter);
    const Place *end = flusher->by_window.items + flusher->by_window.count;
    for (const Place *next = flusher->by_window.items; next < end;) {
        if (!flush_row_window(flusher, haul, &next, end, error))
            return false;
    }
    return true;
}

void flusher_free(Flusher *flusher)
{
    label_order_free(&flusher->order);
    sorter_free(&flusher->sorter);
    free(flusher->by_window.items);
    free(flusher->by_cell.items);
    free(flusher->by_outcome.items);
    free(flusher->times_us.items);
    draft_free(&flusher->draft);
}
