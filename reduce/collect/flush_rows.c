#include "reduce/collect/flush_rows.h"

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
            !draft_add(&flusher->draft, flusher_label_at(flusher, rows), &part, next == end, error))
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
            if (end - next > 8 * PREFETCH_STEP)
                prefetch_bytes(row_at(haul, next + 8 * PREFETCH_STEP), sizeof(PooledRow));
        } while (++next < end && next->key == first->key);
        const size_t count = (size_t)(next - first);
        CellPart part;
        if (!(add_up_rows(flusher, haul, first, count, &part)
                  ? draft_add(&flusher->draft, flusher_label_at(flusher, first), &part, true, error)
                  : draft_mixed_cell(flusher, haul, first, count, error)))
            return false;
    }
    return true;
}

/* Takes the rows of one window off the front of those up to `end`. */
static bool flush_row_window(Flusher *flusher, const PoolHaul *haul, Place **next, const Place *end,
                             Error *error)
{
    const int64_t interval_us = window_store_interval_us(flusher->store);
    Place *first = *next;
    const int64_t start_us = window_start_of(row_at(haul, first)->start_us, interval_us);
    const size_t most = (size_t)(places_run_end(first, end) - first);
    Place *places = places_reset(&flusher->by_cell, most);
    size_t count = 0;
    for (size_t i = 0; i < most; i++) {
        const PooledRow *row = row_at(haul, first + i);
        if (UNLIKELY(!window_covers(start_us, interval_us, row->start_us)))
            continue;
        places[count] = (Place){flusher_rank_cell(flusher, row->tag.cell), first[i].index};
        /* The rows of other windows with this key gather behind those taken. */
        if (UNLIKELY(count < i))
            first[i] = first[count];
        count++;
    }
    flusher->by_cell.count = count;
    *next += count;
    draft_begin(&flusher->draft, start_us);
    return draft_rows(flusher, haul, error) && flusher_finish_window(flusher, (Times){0}, error);
}

bool flush_rows(Flusher *flusher, const PoolHaul *haul, Error *error)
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
    for (Place *next = flusher->by_window.items; next < end;) {
        if (!flush_row_window(flusher, haul, &next, end, error))
            return false;
    }
    return true;
}
