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
        const Tally *tally = table->all.items[i];
        const Series *series = tally->series;
        const uint64_t key =
            series->is_start_delay ? 0 : 2 * ranks[series->label.id] + series->is_transaction;
        LIST_PUSH(order, (TallyOrder){key, tally});
    }
    label_table_unlock(labels);
    sort_by_key(flusher);
    for (size_t i = 0; i < order->count; i++)
        order->items[i].key =
            (uint64_t)((order->items[i].tally->window_start_us + interval_us) / interval_us);
    sort_by_key(flusher);
}

/* Takes the tallies of the window at `*next`. */
static Window take_window(Flusher *flusher, size_t *next)
{
    enum { LOOK_AHEAD = 8 };
    const TallyOrderList *order = &flusher->order;
    const TallyOrder first = order->items[*next];
    Window window = {.start_us = first.tally->window_start_us};
    arena_reset(&flusher->arena);
    flusher->cells.count = 0;
    for (; *next < order->count && order->items[*next].key == first.key; ++*next) {
        const Tally *tally = order->items[*next].tally;
        const Tally *coming = order->items[MIN(*next + LOOK_AHEAD, order->count - 1)].tally;
        __builtin_prefetch(coming);
        __builtin_prefetch(coming + 1);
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
    for (size_t next = 0; is_good && next < flusher->order.count;) {
        const Window window = take_window(flusher, &next);
        is_good = window_store_add(store, &window, &flusher->store, error);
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
