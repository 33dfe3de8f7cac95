#include "common/summary/merge.h"

#include "common/summary/window_sum.h"
#include "common/summary/workers.h"

typedef struct {
    MergeInput input;
    const Window *window; /* null at its end */
    int64_t start_us;     /* of the merged window that it goes into */
} Head;

struct SummaryMerge {
    LIST(Head) heap; /* the earliest first */
    int64_t interval_us;
    TimeRange keep;
    bool has_lent_first; /* the last result was the first input's own window */
    WindowSum *sum;
    LIST(Cell) shifted;
    Window result;
};

SummaryMerge *summary_merge_new(const MergeInput *inputs, size_t count, int64_t interval_us,
                                TimeRange keep)
{
    SummaryMerge *merge = NEW(SummaryMerge);
    *merge = (SummaryMerge){.interval_us = interval_us, .keep = keep};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(&merge->heap, (Head){.input = inputs[i], .start_us = INT64_MIN});
    return merge;
}

void summary_merge_free(SummaryMerge *merge)
{
    if (!merge)
        return;
    free(merge->heap.items);
    free(merge->shifted.items);
    window_sum_free(merge->sum);
    free(merge);
}

static bool read_kept_window(SummaryMerge *merge, Head *head, Error *error)
{
    while (summary_read_window(head->input.reader, &head->window, error)) {
        if (!head->window)
            return true;
        const bool is_dated = head->window->start_us != WINDOW_UNDATED;
        const int64_t start_us = head->window->start_us + (is_dated ? head->input.shift_us : 0);
        head->start_us = is_dated ? window_start_of(start_us, merge->interval_us) : start_us;
        if (!is_dated || time_range_has(merge->keep, start_us))
            return true;
    }
    return false;
}

static bool advance_first(SummaryMerge *merge, Error *error)
{
    Head *heap = merge->heap.items;
    if (!read_kept_window(merge, heap, error))
        return false;
    const Head moving = heap->window ? *heap : heap[--merge->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < merge->heap.count; at = child) {
        if (child + 1 < merge->heap.count && heap[child + 1].start_us < heap[child].start_us)
            child++;
        if (moving.start_us <= heap[child].start_us)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
    return true;
}

static Span span_shifted(Span span, int64_t shift_us)
{
    return span_is_empty(span)
               ? span
               : (Span){span.first_start_us + shift_us, span.last_end_us + shift_us};
}

static void add_first(SummaryMerge *merge)
{
    const Head *head = merge->heap.items;
    Window window = *head->window;
    if (head->input.shift_us) {
        LIST_RESERVE(&merge->shifted, window.cell_count);
        for (size_t i = 0; i < window.cell_count; i++) {
            merge->shifted.items[i] = window.cells[i];
            merge->shifted.items[i].span = span_shifted(window.cells[i].span, head->input.shift_us);
        }
        window.cells = merge->shifted.items;
    }
    if (!merge->sum)
        merge->sum = window_sum_new();
    window_sum_add(merge->sum, &window);
}

/* Whether the first input's window is the merged window as it stands. */
static bool first_stands_alone(const SummaryMerge *merge)
{
    const Head *heap = merge->heap.items;
    for (size_t child = 1; child <= 2 && child < merge->heap.count; child++) {
        if (heap[child].start_us == heap->start_us)
            return false;
    }
    return heap->input.interval_us == merge->interval_us && !heap->input.shift_us;
}

bool summary_merge_next(SummaryMerge *merge, const Window **window, Error *error)
{
    *window = NULL;
    if (merge->has_lent_first && !advance_first(merge, error))
        return false;
    /* Inputs that have not been read yet sort first. */
    while (merge->heap.count && !merge->heap.items->window) {
        if (!advance_first(merge, error))
            return false;
    }
    merge->has_lent_first = merge->heap.count && first_stands_alone(merge);
    if (merge->has_lent_first)
        *window = merge->heap.items->window;
    if (merge->has_lent_first || !merge->heap.count)
        return true;
    const int64_t start_us = merge->heap.items->start_us;
    do {
        add_first(merge);
        if (!advance_first(merge, error))
            return false;
    } while (merge->heap.count && merge->heap.items->start_us == start_us);
    merge->result = window_sum_drain(merge->sum, start_us);
    *window = &merge->result;
    return true;
}

void summary_header_move(SummaryHeader *header, int64_t interval_us, int64_t shift_us)
{
    if (interval_us == header->interval_us && !shift_us)
        return;
    ThreadCountList counts = {0};
    for (size_t i = 0; i < header->workers.count; i++) {
        Worker *worker = &header->workers.items[i];
        counts.count = 0;
        worker_list_threads(worker, header->interval_us, &counts);
        for (size_t k = 0; k < counts.count; k++)
            counts.items[k].earliest_start_us += shift_us;
        worker_set_threads(worker, interval_us, &counts);
        worker->span = span_shifted(worker->span, shift_us);
    }
    free(counts.items);
    header->interval_us = interval_us;
}
