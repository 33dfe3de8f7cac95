#include "common/summary/window_sum.h"

#include "common/intern.h"
#include "common/parallel.h"
#include "common/summary/cell_sum.h"

enum { ENTRIES_IN_CACHE = 512 };
#define NO_ENTRY UINT32_MAX

typedef struct {
    Text label;
    bool is_transaction;
    bool is_used;
    CellSum sum;
} Entry;

/* What a thread needs to drain entries. */
typedef struct {
    BinCounter *counter;
    Arena result;
} Drainer;

/* Entries outlive a drain, since the next windows mostly have the same labels. */
struct WindowSum {
    InternTable labels;
    LIST(uint32_t) entry_ids; /* two for each label, by kind; NO_ENTRY until there is one */
    LIST(Entry) entries;
    LIST(uint32_t) used; /* the entries that hold samples */
    TimesSum start_delay;
    Drainer *drainers; /* one for each thread; the first does all but a large drain */
    size_t threads;
    Cell *drained;
};

WindowSum *window_sum_new(void)
{
    WindowSum *sum = NEW(WindowSum);
    sum->threads = 1;
    sum->drainers = NEW(Drainer);
    sum->drainers->counter = bin_counter_new();
    return sum;
}

void window_sum_allow_threads(WindowSum *sum, size_t threads)
{
    sum->drainers = memory_resize(sum->drainers, threads, sizeof(Drainer));
    for (; sum->threads < threads; sum->threads++)
        sum->drainers[sum->threads] = (Drainer){0};
}

void window_sum_free(WindowSum *sum)
{
    if (!sum)
        return;
    for (size_t i = 0; i < sum->entries.count; i++)
        cell_sum_free(&sum->entries.items[i].sum);
    intern_free(&sum->labels);
    free(sum->entry_ids.items);
    free(sum->entries.items);
    free(sum->used.items);
    times_sum_free(&sum->start_delay);
    for (size_t i = 0; i < sum->threads; i++) {
        bin_counter_free(sum->drainers[i].counter);
        arena_free(&sum->drainers[i].result);
    }
    free(sum->drainers);
    free(sum);
}

/* `label` is the number of the cell's label, or INTERN_NOT_FOUND. */
static uint32_t find_entry(WindowSum *sum, const Cell *cell, uint32_t label)
{
    if (UNLIKELY(label == INTERN_NOT_FOUND)) {
        label = intern(&sum->labels, cell->label);
        while (sum->entry_ids.count < 2 * sum->labels.texts.count)
            LIST_PUSH(&sum->entry_ids, NO_ENTRY);
    }
    uint32_t *id = &sum->entry_ids.items[2 * (size_t)label + cell->is_transaction];
    if (UNLIKELY(*id == NO_ENTRY)) {
        *id = (uint32_t)sum->entries.count;
        LIST_PUSH(&sum->entries,
                  (Entry){sum->labels.texts.items[label], .is_transaction = cell->is_transaction});
    }
    return *id;
}

static void find_entries(WindowSum *sum, const Cell *cells, size_t count, uint32_t *ids)
{
    if (!count)
        return;
    Text labels[INTERN_BATCH_LIMIT];
    for (size_t i = 0; i < count; i++) {
        labels[i] = cells[i].label;
        __builtin_prefetch(labels[i].data);
    }
    intern_find_each(&sum->labels, labels, count, ids);
    for (size_t i = 0; i < count; i++)
        ids[i] = find_entry(sum, &cells[i], ids[i]);
}

/* Fetches what the cells a little further on will need, each step for the one after it. */
static ALWAYS_INLINE void look_ahead(const Entry *entries, const Cell *cells, const uint32_t *ids,
                                     size_t left)
{
    enum { NEAR = 4, MIDDLE = 8, FAR = 12 };
    if (FAR < left)
        prefetch_bytes(&cells[FAR], sizeof *cells);
    if (MIDDLE < left) {
        __builtin_prefetch(&entries[ids[MIDDLE]]);
        cell_sum_prefetch(&entries[ids[MIDDLE]].sum, &cells[MIDDLE]);
    }
    if (NEAR < left)
        cell_sum_prefetch_parts(&entries[ids[NEAR]].sum, &cells[NEAR]);
}

static void add_cells(WindowSum *sum, const Cell *cells, size_t count)
{
    uint32_t ids[INTERN_BATCH_LIMIT];
    find_entries(sum, cells, count, ids);
    for (size_t i = 0; i < count; i++) {
        if (sum->entries.count > ENTRIES_IN_CACHE)
            look_ahead(sum->entries.items, cells + i, ids + i, count - i);
        Entry *entry = &sum->entries.items[ids[i]];
        if (!entry->is_used)
            LIST_PUSH(&sum->used, ids[i]);
        entry->is_used = true;
        cell_sum_add(&entry->sum, &cells[i], sum->drainers->counter);
    }
}

void window_sum_add(WindowSum *sum, const Window *window)
{
    for (size_t i = 0; i < window->cell_count; i += INTERN_BATCH_LIMIT)
        add_cells(sum, window->cells + i, MIN(window->cell_count - i, INTERN_BATCH_LIMIT));
    times_sum_add(&sum->start_delay, &window->start_delay, sum->drainers->counter);
}

size_t window_sum_cell_count(const WindowSum *sum)
{
    return sum->used.count;
}

size_t window_sum_label_count(const WindowSum *sum)
{
    return sum->labels.texts.count;
}

static int compare_entries(const void *left, const void *right, void *entries)
{
    const Entry *a = (const Entry *)entries + *(const uint32_t *)left;
    const Entry *b = (const Entry *)entries + *(const uint32_t *)right;
    const int order = text_compare(a->label, b->label);
    return order ? order : COMPARE(a->is_transaction, b->is_transaction);
}

static void sort_used(WindowSum *sum)
{
    uint32_t *ids = sum->used.items;
    size_t sorted = 1;
    while (sorted < sum->used.count &&
           compare_entries(&ids[sorted - 1], &ids[sorted], sum->entries.items) < 0)
        sorted++;
    if (sorted < sum->used.count)
        qsort_r(ids, sum->used.count, sizeof *ids, compare_entries, sum->entries.items);
}

static void drain_entries(void *context, size_t first, size_t end, size_t thread)
{
    const WindowSum *sum = context;
    Drainer *drainer = &sum->drainers[thread];
    if (!drainer->counter)
        drainer->counter = bin_counter_new();
    for (size_t i = first; i < end; i++) {
        Entry *entry = &sum->entries.items[sum->used.items[i]];
        if (i + 2 < end) {
            prefetch_bytes(&sum->entries.items[sum->used.items[i + 2]], sizeof *entry);
            cell_sum_prefetch_result(&sum->entries.items[sum->used.items[i + 1]].sum);
        }
        Cell *cell = &sum->drained[i];
        *cell = cell_sum_result(&entry->sum, drainer->counter, &drainer->result);
        cell->label = entry->label;
        cell->is_transaction = entry->is_transaction;
        cell_sum_clear(&entry->sum);
        entry->is_used = false;
    }
}

Window window_sum_drain(WindowSum *sum, int64_t start_us)
{
    Drainer *drainer = sum->drainers;
    const size_t count = sum->used.count;
    for (size_t i = 0; i < sum->threads; i++)
        arena_reset(&sum->drainers[i].result);
    sum->drained = arena_take(&drainer->result, count * sizeof(Cell));
    sort_used(sum);
    parallel_for(count, ENTRIES_IN_CACHE, sum->threads, drain_entries, sum);
    const Times start_delay =
        times_sum_result(&sum->start_delay, drainer->counter, &drainer->result);
    times_sum_clear(&sum->start_delay);
    sum->used.count = 0;
    return (Window){start_us, sum->drained, count, start_delay};
}
