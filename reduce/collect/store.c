#include "reduce/collect/store.h"

#include <pthread.h>

#include "common/intern.h"
#include "common/parallel.h"
#include "common/summary/window_codec.h"
#include "common/turns.h"
#include "reduce/collect/spill.h"

/* The parts of one window. Sizes at least halve from each to the next, so that a sample is merged
 * only a few times and the parts take at most twice the room of their sum. */
typedef struct {
    int64_t start_us;
    WindowPartList parts;
    bool is_unspilled;
} Shelf;

struct WindowStore {
    int64_t interval_us;
    uint64_t memory_limit;
    pthread_mutex_t lock;
    InternTable starts; /* numbers the shelves */
    LIST(Shelf) shelves;
    LIST(uint32_t) unspilled; /* the shelves that have got parts since the last spill */
    uint64_t memory_used;
    SpillFile spill;
};

WindowStore *window_store_new(int64_t interval_us, uint64_t memory_limit)
{
    WindowStore *store = NEW(WindowStore);
    *store = (WindowStore){.interval_us = interval_us, .memory_limit = memory_limit};
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

static void clear_parts(WindowPartList *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        free(parts->items[i].bytes);
    parts->count = 0;
}

void window_store_free(WindowStore *store)
{
    for (size_t i = 0; i < store->shelves.count; i++) {
        clear_parts(&store->shelves.items[i].parts);
        free(store->shelves.items[i].parts.items);
    }
    free(store->shelves.items);
    free(store->unspilled.items);
    intern_free(&store->starts);
    spill_close(&store->spill);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

void store_scratch_free(StoreScratch *scratch)
{
    window_merger_free(scratch->merger);
    clear_parts(&scratch->parts);
    free(scratch->parts.items);
    free(scratch->sources.items);
    arena_free(&scratch->arena);
    buffer_free(&scratch->record);
}

int64_t window_store_interval_us(const WindowStore *store)
{
    return store->interval_us;
}

/* Makes one part of the scratch's parts, which it frees. */
static bool merge_parts(StoreScratch *scratch, int64_t start_us, WindowPart *merged, Error *error)
{
    if (!scratch->merger)
        scratch->merger = window_merger_new();
    arena_reset(&scratch->arena);
    scratch->sources.count = scratch->record.size = 0;
    for (size_t i = 0; i < scratch->parts.count; i++) {
        const WindowPart *part = &scratch->parts.items[i];
        LIST_PUSH(&scratch->sources,
                  window_decode_own((Text){part->bytes, part->size}, &scratch->arena));
    }
    const Window window =
        window_merge(scratch->merger, start_us, scratch->sources.items, scratch->sources.count);
    const bool is_good = window_encode(&window, &scratch->record, error);
    clear_parts(&scratch->parts);
    *merged = (WindowPart){.size = scratch->record.size, .samples = window_samples(&window)};
    if (is_good)
        merged->bytes =
            memcpy(memory_resize(NULL, merged->size, 1), scratch->record.data, merged->size);
    return is_good;
}

static Shelf *find_shelf(WindowStore *store, int64_t start_us)
{
    const uint32_t number =
        intern(&store->starts, (Text){(const char *)&start_us, sizeof start_us});
    /* Of millions of short windows, most never get a second part. */
    if (number == store->shelves.count)
        LIST_PUSH(&store->shelves, (Shelf){start_us, .parts = {NEW(WindowPart), .capacity = 1}});
    return &store->shelves.items[number];
}

static void take_small_parts(WindowStore *store, int64_t start_us, size_t size,
                             WindowPartList *taken)
{
    WindowPartList *parts = &find_shelf(store, start_us)->parts;
    while (parts->count) {
        const WindowPart last = parts->items[parts->count - 1];
        if (!last.bytes || last.size > 2 * size)
            break;
        LIST_PUSH(taken, last);
        parts->count--;
        store->memory_used -= last.size;
        size += last.size;
    }
}

static bool spill_all(WindowStore *store, Error *error)
{
    while (store->unspilled.count) {
        Shelf *shelf = &store->shelves.items[store->unspilled.items[--store->unspilled.count]];
        shelf->is_unspilled = false;
        for (size_t i = shelf->parts.count; i-- > 0 && shelf->parts.items[i].bytes;) {
            WindowPart *part = &shelf->parts.items[i];
            if (!spill_write(&store->spill, (Text){part->bytes, part->size}, &part->offset, error))
                return false;
            free(part->bytes);
            part->bytes = NULL;
        }
    }
    store->memory_used = 0;
    return true;
}

static void shelve(WindowStore *store, int64_t start_us, WindowPart part)
{
    Shelf *shelf = find_shelf(store, start_us);
    LIST_PUSH(&shelf->parts, part);
    if (!shelf->is_unspilled)
        LIST_PUSH(&store->unspilled, (uint32_t)(shelf - store->shelves.items));
    shelf->is_unspilled = true;
    store->memory_used += part.size;
}

bool window_store_add(WindowStore *store, int64_t start_us, Buffer *record, uint64_t samples,
                      StoreScratch *scratch, Error *error)
{
    WindowPart part = {memory_resize(record->data, record->size, 1), .size = record->size,
                       .samples = samples};
    *record = (Buffer){0};
    pthread_mutex_lock(&store->lock);
    take_small_parts(store, start_us, part.size, &scratch->parts);
    if (scratch->parts.count) {
        pthread_mutex_unlock(&store->lock);
        LIST_PUSH(&scratch->parts, part);
        if (!merge_parts(scratch, start_us, &part, error))
            return false;
        pthread_mutex_lock(&store->lock);
    }
    shelve(store, start_us, part);
    const bool is_good = store->memory_used <= store->memory_limit || spill_all(store, error);
    pthread_mutex_unlock(&store->lock);
    return is_good;
}

/* Leaves one part, in memory. Decoded cells are several times the size of their records, so only
 * a small share of the limit is merged at once. */
static bool finish_shelf(WindowStore *store, Shelf *shelf, StoreScratch *scratch, Error *error)
{
    WindowPartList *parts = &shelf->parts;
    for (size_t size = 0;;) {
        WindowPart *last = &parts->items[parts->count - 1];
        if (!last->bytes &&
            !spill_read(&store->spill, last->offset, last->size, &last->bytes, error))
            return false;
        if (parts->count == 1 && !scratch->parts.count)
            return true;
        size += last->size;
        LIST_PUSH(&scratch->parts, *last);
        parts->count--;
        if (parts->count && (scratch->parts.count < 2 || size < store->memory_limit / 64))
            continue;
        if (!merge_parts(scratch, shelf->start_us, &parts->items[parts->count], error))
            return false;
        parts->count++;
        size = 0;
    }
}

/* Shelves that are finished together, and then written. */
typedef struct {
    WindowStore *store;
    LIST(Shelf *) unfinished;
    uint64_t unfinished_bytes;
    StoreScratch *scratch; /* for each thread */
} Batch;

/* Takes shelves from `first` on, while what they bring back from the file fits in memory. */
static size_t fill_batch(Batch *batch, size_t first)
{
    const WindowStore *store = batch->store;
    batch->unfinished.count = batch->unfinished_bytes = 0;
    size_t end = first;
    for (uint64_t spilled = 0; end < store->shelves.count && spilled <= store->memory_limit / 64;) {
        Shelf *shelf = &store->shelves.items[end++];
        if (shelf->parts.count == 1 && shelf->parts.items->bytes)
            continue;
        LIST_PUSH(&batch->unfinished, shelf);
        for (size_t i = 0; i < shelf->parts.count; i++) {
            batch->unfinished_bytes += shelf->parts.items[i].size;
            spilled += shelf->parts.items[i].bytes ? 0 : shelf->parts.items[i].size;
        }
    }
    return end;
}

static bool finish_one(void *context, size_t task, size_t thread, Error *error)
{
    Batch *batch = context;
    return finish_shelf(batch->store, batch->unfinished.items[task], &batch->scratch[thread],
                        error);
}

static bool write_shelf(Shelf *shelf, SummaryWriter *writer, Error *error)
{
    const WindowPart *part = shelf->parts.items;
    const bool is_good =
        summary_write_record(writer, (Text){part->bytes, part->size}, part->samples, error);
    clear_parts(&shelf->parts);
    return is_good;
}

static int compare_shelves(const void *a, const void *b)
{
    return COMPARE(((const Shelf *)a)->start_us, ((const Shelf *)b)->start_us);
}

bool window_store_write(WindowStore *store, size_t threads, SummaryWriter *writer, Error *error)
{
    enum { BYTES_PER_THREAD = 256 * KIB };
    LIST_SORT(&store->shelves, compare_shelves);
    Batch batch = {.store = store, .scratch = memory_new(threads, sizeof(StoreScratch))};
    bool is_good = true;
    for (size_t next = 0; is_good && next < store->shelves.count;) {
        const size_t end = fill_batch(&batch, next);
        is_good = parallel_run(batch.unfinished.count,
                               MIN(threads, 1 + batch.unfinished_bytes / BYTES_PER_THREAD),
                               finish_one, &batch, error);
        for (; is_good && next < end; next++)
            is_good = write_shelf(&store->shelves.items[next], writer, error);
    }
    for (size_t i = 0; i < threads; i++)
        store_scratch_free(&batch.scratch[i]);
    free(batch.scratch);
    free(batch.unfinished.items);
    return is_good;
}
