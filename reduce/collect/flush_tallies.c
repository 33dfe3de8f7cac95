#include "reduce/collect/flush_tallies.h"

static void prefetch_tallies(const TallyEntry *entries, const Place *next)
{
    prefetch_bytes(entries[next[2 * PREFETCH_STEP].index].tally, sizeof(Tally) + 32);
    const Tally *soon = entries[next[PREFETCH_STEP].index].tally;
    __builtin_prefetch(soon->chunk);
    prefetch_bytes(soon->series, sizeof(Series));
}

static bool draft_tallies(Flusher *flusher, const TallyEntry *entries, Error *error)
{
    places_sort(&flusher->by_cell, &flusher->sorter);
    const Place *end = flusher->by_cell.items + flusher->by_cell.count;
    for (const Place *place = flusher->by_cell.items; place < end; place++) {
        if (end - place > 2 * PREFETCH_STEP)
            prefetch_tallies(entries, place);
        const Tally *tally = entries[place->index].tally;
        CellPart part = {tally->series->outcome, tally->span,
                         .times = tally_times(tally, flusher->draft.counter)};
        memcpy(part.totals, tally->totals, sizeof part.totals);
        const bool ends_cell = place + 1 == end || place[1].key != place->key;
        if (!draft_add(&flusher->draft, flusher_label_at(flusher, place), &part, ends_cell, error))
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
            LIST_PUSH(&flusher->by_cell,
                      (Place){flusher_rank_cell(flusher, entry->cell), (*next)->index});
    }
    draft_begin(&flusher->draft, start_us);
    return draft_tallies(flusher, entries, error) &&
           flusher_finish_window(flusher,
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
