#include "common/summary/window_merge.h"

#include "common/summary/cell_sum.h"

/* The cells of a source that are still to be taken. */
typedef struct {
    const Cell *next, *end;
} Cursor;

struct WindowMerger {
    LIST(Cursor) heap; /* the one with the smallest next cell first */
    LIST(Cell) cells;
    CellSum cell_sum;
    TimesSum delay_sum;
    BinCounter *counter;
    Arena arena;
};

WindowMerger *window_merger_new(void)
{
    WindowMerger *merger = NEW(WindowMerger);
    merger->counter = bin_counter_new();
    return merger;
}

void window_merger_free(WindowMerger *merger)
{
    if (!merger)
        return;
    free(merger->heap.items);
    free(merger->cells.items);
    cell_sum_free(&merger->cell_sum);
    times_sum_free(&merger->delay_sum);
    bin_counter_free(merger->counter);
    arena_free(&merger->arena);
    free(merger);
}

static void sift_down(Cursor *heap, size_t count, size_t at)
{
    const Cursor moving = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && cell_compare(heap[child + 1].next, heap[child].next) < 0)
            child++;
        if (cell_compare(moving.next, heap[child].next) <= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

static const Cell *take_smallest(WindowMerger *merger)
{
    Cursor *heap = merger->heap.items;
    const Cell *cell = heap->next++;
    if (heap->next == heap->end)
        *heap = heap[--merger->heap.count];
    sift_down(heap, merger->heap.count, 0);
    return cell;
}

static bool has_more_like(const WindowMerger *merger, const Cell *cell)
{
    if (!merger->heap.count)
        return false;
    const Cell *next = merger->heap.items->next;
    return next->is_transaction == cell->is_transaction && text_equal(next->label, cell->label);
}

static Cell take_merged(WindowMerger *merger)
{
    const Cell *first = take_smallest(merger);
    if (!has_more_like(merger, first))
        return *first;
    cell_sum_clear(&merger->cell_sum);
    cell_sum_add(&merger->cell_sum, first, merger->counter);
    do
        cell_sum_add(&merger->cell_sum, take_smallest(merger), merger->counter);
    while (has_more_like(merger, first));
    Cell merged = cell_sum_result(&merger->cell_sum, merger->counter, &merger->arena);
    merged.label = first->label;
    merged.is_transaction = first->is_transaction;
    return merged;
}

Window window_merge(WindowMerger *merger, int64_t start_us, const Window *sources, size_t count)
{
    arena_reset(&merger->arena);
    times_sum_clear(&merger->delay_sum);
    merger->cells.count = 0;
    for (const Window *source = sources; source < sources + count; source++) {
        times_sum_add(&merger->delay_sum, &source->start_delay, merger->counter);
        if (source->cell_count)
            LIST_PUSH(&merger->heap, (Cursor){source->cells, source->cells + source->cell_count});
    }
    for (size_t i = merger->heap.count / 2; i-- > 0;)
        sift_down(merger->heap.items, merger->heap.count, i);
    while (merger->heap.count)
        LIST_PUSH(&merger->cells, take_merged(merger));
    return (Window){
        .start_us = start_us,
        .cells = merger->cells.items,
        .cell_count = merger->cells.count,
        .start_delay = times_sum_result(&merger->delay_sum, merger->counter, &merger->arena),
    };
}
