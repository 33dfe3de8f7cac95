#include "reduce/collect/flush.h"

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

/* A stable radix sort. With thousands of labels, comparing would cost more than parsing. */
static void sort_by_key(Flusher *flusher)
{
    const size_t count = flusher->order.count;
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= flusher->order.items[i].key ^ flusher->order.items[0].key;
    LIST_RESERVE(&flusher->spare, count);
    flusher->spare.count = count;
    while (varying) {
        const unsigned shift = (unsigned)__builtin_ctzll(varying);
        const TallyOrderList from = flusher->order;
        size_t places[DIGIT_VALUES + 1] = {0};
        for (size_t i = 0; i < count; i++)
            places[(from.items[i].key >> shift) % DIGIT_VALUES + 1]++;
        for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
            places[digit] += places[digit - 1];
        for (size_t i = 0; i < count; i++)
            flusher->spare.items[places[(from.items[i].key >> shift) % DIGIT_VALUES]++] =
                from.items[i];
        flusher->order = flusher->spare;
        flusher->spare = from;
        varying &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
    }
}

static void sort_tallies(Flusher *flusher, const TallyTable *table, LabelTable *labels,
                         int64_t interval_us)
{
    TallyOrderList *order = &flusher->order;
    order->count = 0;
    const uint32_t *ranks = label_table_lock_ranks(labels);
    for (size_t i = 0; i < table->all.count; i++) {
        /* Start delays pass as the first label, which exists since their rows had one. */
        const TallyEntry *entry = &table->all.items[i];
        LIST_PUSH(order, (TallyOrder){2 * ranks[entry->cell / 2] + entry->cell % 2, entry});
    }
    label_table_unlock(labels);
    sort_by_key(flusher);
    for (size_t i = 0; i < order->count; i++)
        order->items[i].key =
            (uint64_t)((order->items[i].entry->window_start_us + interval_us) / interval_us);
    sort_by_key(flusher);
}

/* In this order they lie all over memory, so each link is followed some steps ahead. */
static void prefetch_after(const TallyOrderList *order, size_t index)
{
    enum { STEP = 4 };
    if (index + 4 * STEP >= order->count)
        return;
    const TallyOrder *next = &order->items[index];
    __builtin_prefetch(next[4 * STEP].entry);
    prefetch_bytes(next[3 * STEP].entry->tally, sizeof(Tally) + 32);
    prefetch_bytes(next[2 * STEP].entry->tally->series, sizeof(Series));
    __builtin_prefetch(next[2 * STEP].entry->tally->chunk);
    __builtin_prefetch(next[STEP].entry->tally->series->code.data);
    __builtin_prefetch(next[STEP].entry->tally->series->label.text.data);
}

/* Takes the tallies of the window at `*next`. */
static Window take_window(Flusher *flusher, size_t *next)
{
    const TallyOrderList *order = &flusher->order;
    const TallyOrder first = order->items[*next];
    Window window = {.start_us = first.entry->window_start_us};
    arena_reset(&flusher->arena);
    flusher->cells.count = 0;
    for (; *next < order->count && order->items[*next].key == first.key; ++*next) {
        const Tally *tally = order->items[*next].entry->tally;
        prefetch_after(order, *next);
        series_forget_tally(tally->series);
        if (tally->series->is_start_delay)
            window.start_delay = tally_times(tally, flusher->counter, &flusher->arena);
        else
            LIST_PUSH(&flusher->cells, tally_cell(tally, flusher->counter, &flusher->arena));
    }
    window.cells = flusher->cells.items;
    window.cell_count = flusher->cells.count;
    return window;
}

bool flush_tallies(Flusher *flusher, TallyTable *table, LabelTable *labels, WindowStore *store,
                   Error *error)
{
    if (!table->all.count)
        return true;
    if (!flusher->counter)
        flusher->counter = bin_counter_new();
    sort_tallies(flusher, table, labels, window_store_interval_us(store));
    bool is_good = true;
    for (size_t next = 0; next < flusher->order.count;) {
        const Window window = take_window(flusher, &next);
        is_good = is_good && window_store_add(store, &window, &flusher->store, error);
    }
    tally_table_clear(table);
    return is_good;
}

void flusher_free(Flusher *flusher)
{
    free(flusher->order.items);
    free(flusher->spare.items);
    free(flusher->cells.items);
    arena_free(&flusher->arena);
    bin_counter_free(flusher->counter);
    store_scratch_free(&flusher->store);
}
