#include "common/summary/window_sum.h"

#include "common/intern.h"
#include "common/parallel.h"
#include "common/short_text.h"
#include "common/summary/cell_sum.h"

enum { ENTRIES_IN_CACHE = 512 };

typedef struct {
    Text label;
    bool is_transaction;
    bool is_used;
    CellSum sum;
} Entry;

typedef struct {
    BinCounter *counter;
    Arena result;
} Bench;

/* Entries outlive a drain, since the next windows mostly have the same labels. */
struct WindowSum {
    InternSlot *slots; /* of the entries, by label and kind */
    size_t slot_count;
    Arena labels;
    LIST(Entry) entries;
    LIST(uint32_t) used; /* the entries that hold samples */
    TimesSum start_delay;
    Bench *benches; /* one for each thread; the first does all but a large drain */
    size_t threads;
    Cell *drained;
};

WindowSum *window_sum_new(void)
{
    WindowSum *sum = NEW(WindowSum);
    sum->threads = 1;
    sum->benches = NEW(Bench);
    sum->benches->counter = bin_counter_new();
    return sum;
}

void window_sum_allow_threads(WindowSum *sum, size_t threads)
{
    sum->benches = memory_resize(sum->benches, threads, sizeof(Bench));
    for (; sum->threads < threads; sum->threads++)
        sum->benches[sum->threads] = (Bench){0};
}

void window_sum_free(WindowSum *sum)
{
    if (!sum)
        return;
    for (size_t i = 0; i < sum->entries.count; i++)
        cell_sum_free(&sum->entries.items[i].sum);
    free(sum->slots);
    arena_free(&sum->labels);
    free(sum->entries.items);
    free(sum->used.items);
    times_sum_free(&sum->start_delay);
    for (size_t i = 0; i < sum->threads; i++) {
        bin_counter_free(sum->benches[i].counter);
        arena_free(&sum->benches[i].result);
    }
    free(sum->benches);
    free(sum);
}

static uint32_t hash_cell(const Cell *cell)
{
    return (uint32_t)text_hash(cell->label) + cell->is_transaction;
}

static InternSlot *slot_at(const WindowSum *sum, size_t place)
{
    return &sum->slots[place & (sum->slot_count - 1)];
}

/* The next slot from `*place` on that has the hash or is free. */
static InternSlot *probe(const WindowSum *sum, uint32_t hash, size_t *place)
{
    for (;;) {
        InternSlot *slot = slot_at(sum, (*place)++);
        if (slot->hash == hash || !slot->id_plus_one)
            return slot;
    }
}

static void grow_slots(WindowSum *sum)
{
    InternSlot *old = sum->slots;
    const size_t old_count = sum->slot_count;
    sum->slot_count = MAX(2 * old_count, 64);
    sum->slots = memory_new(sum->slot_count, sizeof *old);
    for (size_t i = 0; i < old_count; i++) {
        size_t place = old[i].hash;
        while (old[i].id_plus_one && slot_at(sum, place)->id_plus_one)
            place++;
        if (old[i].id_plus_one)
            *slot_at(sum, place) = old[i];
    }
    free(old);
}

static Entry *find_entry(WindowSum *sum, const Cell *cell, uint32_t hash)
{
    if (4 * sum->entries.count >= sum->slot_count)
        grow_slots(sum);
    for (size_t place = hash;;) {
        InternSlot *slot = probe(sum, hash, &place);
        if (!slot->id_plus_one) {
            LIST_PUSH(&sum->entries, (Entry){arena_copy(&sum->labels, cell->label),
                                             .is_transaction = cell->is_transaction});
            *slot = (InternSlot){hash, (uint32_t)sum->entries.count};
        }
        Entry *entry = &sum->entries.items[slot->id_plus_one - 1];
        if (entry->is_transaction == cell->is_transaction &&
            short_text_equal(entry->label, cell->label))
            return entry;
    }
}

static void add_cell(WindowSum *sum, const Cell *cell, uint32_t hash)
{
    Entry *entry = find_entry(sum, cell, hash);
    if (!entry->is_used)
        LIST_PUSH(&sum->used, (uint32_t)(entry - sum->entries.items));
    entry->is_used = true;
    cell_sum_add(&entry->sum, cell, sum->benches->counter);
}

/* Any entry will do for a label that has none. */
static const Entry *likely_entry(const WindowSum *sum, uint32_t hash)
{
    const uint32_t id_plus_one = probe(sum, hash, &(size_t){hash})->id_plus_one;
    return &sum->entries.items[id_plus_one - (id_plus_one > 0)];
}

/* A cell goes through four steps, a few cells apart. Each fetches what the next will read. */
static void add_with_prefetch(WindowSum *sum, const Cell *cells, size_t count)
{
    enum { LAG = 4, RING = 4 * LAG };
    uint32_t hashes[RING];
    for (size_t front = 0; front < count + 3 * LAG; front++) {
        size_t i = front;
        if (i + 2 * LAG < count)
            prefetch_bytes(&cells[i + 2 * LAG], sizeof *cells);
        if (i + LAG < count) {
            __builtin_prefetch(cells[i + LAG].label.data);
            __builtin_prefetch(cells[i + LAG].succeeded.histogram.data);
            __builtin_prefetch(cells[i + LAG].codes.items);
        }
        if (i < count) {
            hashes[i % RING] = hash_cell(&cells[i]);
            __builtin_prefetch(slot_at(sum, hashes[i % RING]));
        }
        if ((i -= LAG) < count) {
            const Entry *entry = likely_entry(sum, hashes[i % RING]);
            __builtin_prefetch(entry);
            cell_sum_prefetch(&entry->sum, &cells[i]);
        }
        if ((i -= LAG) < count) {
            const Entry *entry = likely_entry(sum, hashes[i % RING]);
            __builtin_prefetch(entry->label.data);
            cell_sum_prefetch_parts(&entry->sum, &cells[i]);
        }
        if ((i -= LAG) < count)
            add_cell(sum, &cells[i], hashes[i % RING]);
    }
}

void window_sum_add(WindowSum *sum, const Window *window)
{
    if (sum->entries.count > ENTRIES_IN_CACHE) {
        add_with_prefetch(sum, window->cells, window->cell_count);
    } else {
        for (size_t i = 0; i < window->cell_count; i++)
            add_cell(sum, &window->cells[i], hash_cell(&window->cells[i]));
    }
    times_sum_add(&sum->start_delay, &window->start_delay, sum->benches->counter);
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
    Bench *bench = &sum->benches[thread];
    if (!bench->counter)
        bench->counter = bin_counter_new();
    for (size_t i = first; i < end; i++) {
        Entry *entry = &sum->entries.items[sum->used.items[i]];
        if (i + 2 < end) {
            prefetch_bytes(&sum->entries.items[sum->used.items[i + 2]], sizeof *entry);
            cell_sum_prefetch_result(&sum->entries.items[sum->used.items[i + 1]].sum);
        }
        Cell *cell = &sum->drained[i];
        *cell = cell_sum_result(&entry->sum, bench->counter, &bench->result);
        cell->label = entry->label;
        cell->is_transaction = entry->is_transaction;
        cell_sum_clear(&entry->sum);
        entry->is_used = false;
    }
}

Window window_sum_drain(WindowSum *sum, int64_t start_us)
{
    Bench *bench = sum->benches;
    const size_t count = sum->used.count;
    for (size_t i = 0; i < sum->threads; i++)
        arena_reset(&sum->benches[i].result);
    sum->drained = arena_take(&bench->result, count * sizeof(Cell));
    sort_used(sum);
    parallel_for(count, ENTRIES_IN_CACHE, sum->threads, drain_entries, sum);
    const Times start_delay = times_sum_result(&sum->start_delay, bench->counter, &bench->result);
    times_sum_clear(&sum->start_delay);
    sum->used.count = 0;
    return (Window){start_us, sum->drained, count, start_delay};
}
