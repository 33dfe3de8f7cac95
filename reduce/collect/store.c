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
} Shelf;

struct WindowStore {
    int64_t interval_us;
    uint64_t memory_limit;
    pthread_mutex_t lock;
    InternTable starts; /* numbers the shelves */
    LIST(Shelf) shelves;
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
    if (number == store->shelves.count)
        LIST_PUSH(&store->shelves, (Shelf){.start_us = start_us});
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
    for (Shelf *shelf = store->shelves.items; shelf < store->shelves.items + store->shelves.count;
         shelf++) {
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
    Shelf *shelf = find_shelf(store, start_us);
    LIST_PUSH(&shelf->parts, part);
    store->memory_used += part.size;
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

typedef struct {
    WindowStore *store;
    size_t shelves_per_task;
    StoreScratch *scratch; /* for each thread */
    Turns turns;           /* at the next two */
    SummaryWriter *writer;
    bool has_failed;
} Writing;

static bool write_shelves(void *context, size_t task, size_t thread, Error *error)
{
    Writing *writing = context;
    WindowStore *store = writing->store;
    const size_t first = task * writing->shelves_per_task;
    const size_t end = MIN(first + writing->shelves_per_task, store->shelves.count);
    bool is_good = true;
    for (size_t i = first; is_good && i < end; i++)
        is_good = finish_shelf(store, &store->shelves.items[i], &writing->scratch[thread], error);
    turns_wait(&writing->turns, task);
    for (size_t i = first; is_good && !writing->has_failed && i < end; i++) {
        WindowPartList *parts = &store->shelves.items[i].parts;
        const Text record = {parts->items->bytes, parts->items->size};
        is_good = summary_write_record(writing->writer, record, parts->items->samples, error);
        clear_parts(parts);
    }
    writing->has_failed |= !is_good;
    turns_pass(&writing->turns);
    return is_good;
}

static int compare_shelves(const void *a, const void *b)
{
    return COMPARE(((const Shelf *)a)->start_us, ((const Shelf *)b)->start_us);
}

bool window_store_write(WindowStore *store, size_t threads, SummaryWriter *writer, Error *error)
{
    /* Small windows go several to a task, lest each cost a change of turns. */
    enum { BYTES_PER_THREAD = 256 * KIB, BYTES_PER_TASK = 64 * KIB };
    LIST_SORT(&store->shelves, compare_shelves);
    const uint64_t bytes = store->memory_used + store->spill.size;
    const size_t count = store->shelves.count;
    threads = MIN(threads, 1 + bytes / BYTES_PER_THREAD);
    Writing writing = {
        .store = store,
        .shelves_per_task = 1 + BYTES_PER_TASK * count / (bytes + 1),
        .scratch = memory_new(threads, sizeof(StoreScratch)),
        .turns = TURNS_INIT,
        .writer = writer,
    };
    const size_t tasks = (count + writing.shelves_per_task - 1) / writing.shelves_per_task;
    const bool is_good = parallel_run(tasks, threads, write_shelves, &writing, error);
    for (size_t i = 0; i < threads; i++)
        store_scratch_free(&writing.scratch[i]);
    free(writing.scratch);
    return is_good;
}
