#include "common/summary/window_sum.h"

#include "common/intern.h"
#include "common/summary/cell_sum.h"

typedef struct {
    Text label;
    bool is_transaction;
    uint32_t follower; /* the entry that came next in the last window, and likely will again */
    CellSum sum;
} Entry;

/* Entries outlive a drain, since the next windows mostly have the same labels. */
struct WindowSum {
    InternTable labels[2];       /* of requests and of transactions */
    LIST(uint32_t) entry_ids[2]; /* by the label's number */
    LIST(Entry) entries;
    LIST(uint32_t) used; /* the entries that hold samples */
    TimesSum start_delay;
    BinCounter *counter;
    Arena result;
};

WindowSum *window_sum_new(void)
{
    WindowSum *sum = NEW(WindowSum);
    sum->counter = bin_counter_new();
    return sum;
}

void window_sum_free(WindowSum *sum)
{
    if (!sum)
        return;
    for (size_t i = 0; i < sum->entries.count; i++)
        cell_sum_free(&sum->entries.items[i].sum);
    for (size_t kind = 0; kind < COUNT_OF(sum->labels); kind++) {
        intern_free(&sum->labels[kind]);
        free(sum->entry_ids[kind].items);
    }
    free(sum->entries.items);
    free(sum->used.items);
    times_sum_free(&sum->start_delay);
    bin_counter_free(sum->counter);
    arena_free(&sum->result);
    free(sum);
}

static uint32_t find_entry(WindowSum *sum, const Cell *cell)
{
    const bool kind = cell->is_transaction;
    const uint32_t label = intern(&sum->labels[kind], cell->label);
    if (label == sum->entry_ids[kind].count) {
        LIST_PUSH(&sum->entry_ids[kind], (uint32_t)sum->entries.count);
        LIST_PUSH(&sum->entries,
                  (Entry){.label = sum->labels[kind].texts.items[label], .is_transaction = kind});
    }
    return sum->entry_ids[kind].items[label];
}

static uint32_t find_follower(WindowSum *sum, uint32_t before, const Cell *cell)
{
    uint32_t id = sum->entries.items[before].follower;
    const Entry *guess = &sum->entries.items[id];
    if (guess->is_transaction != cell->is_transaction || !text_equal(guess->label, cell->label)) {
        id = find_entry(sum, cell);
        sum->entries.items[before].follower = id;
    }
    return id;
}

void window_sum_add(WindowSum *sum, const Window *window)
{
    uint32_t id = 0;
    for (size_t i = 0; i < window->cell_count; i++) {
        id = i ? find_follower(sum, id, &window->cells[i]) : find_entry(sum, window->cells);
        CellSum *cell_sum = &sum->entries.items[id].sum;
        if (!cell_sum->succeeded.times.count && !cell_sum->failed.times.count)
            LIST_PUSH(&sum->used, id);
        cell_sum_add(cell_sum, &window->cells[i], sum->counter);
    }
    times_sum_add(&sum->start_delay, &window->start_delay, sum->counter);
}

static int compare_cells(const void *a, const void *b)
{
    return cell_compare(a, b);
}

Window window_sum_drain(WindowSum *sum, int64_t start_us)
{
    arena_reset(&sum->result);
    const size_t count = sum->used.count;
    Cell *cells = arena_take(&sum->result, count * sizeof(Cell));
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = &sum->entries.items[sum->used.items[i]];
        cells[i] = cell_sum_result(&entry->sum, sum->counter, &sum->result);
        cells[i].label = entry->label;
        cells[i].is_transaction = entry->is_transaction;
        cell_sum_clear(&entry->sum);
        is_sorted = is_sorted && (i == 0 || cell_compare(&cells[i - 1], &cells[i]) < 0);
    }
    if (!is_sorted)
        qsort(cells, count, sizeof(Cell), compare_cells);
    const Times start_delay = times_sum_result(&sum->start_delay, sum->counter, &sum->result);
    times_sum_clear(&sum->start_delay);
    sum->used.count = 0;
    return (Window){start_us, cells, count, start_delay};
}
