#include "common/summary/merge.h"

#include "common/summary/window_queue.h"
#include "common/summary/window_sum.h"
#include "common/summary/workers.h"

typedef struct {
    MergeInput input;
    WindowQueue *queue; /* if it reads ahead */
    int64_t start_us;   /* of the earliest merged window that its next one can go into */
} Head;

struct SummaryMerge {
    Head *heap; /* the earliest first; those that have ended lie past `heap_count` */
    size_t heap_count, input_count;
    int64_t interval_us;
    TimeRange keep;
    Arena arena;         /* for the window of any input */
    const Window *first; /* the next of the first head; null if that is still to be read */
    bool has_lent_first; /* as the last result */
    WindowSum *sum;
    LIST(Cell) shifted;
    Window result;
};

SummaryMerge *summary_merge_new(const MergeInput *inputs, size_t count, int64_t interval_us,
                                TimeRange keep)
{
    SummaryMerge *merge = NEW(SummaryMerge);
    *merge =
        (SummaryMerge){memory_new(count, sizeof(Head)), count, count, interval_us, .keep = keep};
    for (size_t i = 0; i < count; i++)
        merge->heap[i] =
            (Head){inputs[i], inputs[i].reads_ahead ? window_queue_new(inputs[i].reader) : NULL,
                   WINDOW_UNDATED};
    return merge;
}

void summary_merge_free(SummaryMerge *merge)
{
    if (!merge)
        return;
    for (size_t i = 0; i < merge->input_count; i++)
        window_queue_free(merge->heap[i].queue);
    free(merge->heap);
    arena_free(&merge->arena);
    free(merge->shifted.items);
    window_sum_free(merge->sum);
    free(merge);
}

uint64_t summary_merge_position(const SummaryMerge *merge)
{
    uint64_t bytes = 0;
    for (const Head *head = merge->heap; head < merge->heap + merge->input_count; head++)
        bytes += head->queue ? window_queue_position(head->queue)
                             : summary_reader_position(head->input.reader);
    return bytes;
}

/* Puts the first head in its place. If that is another, its window is given up. */
static void sift_first(SummaryMerge *merge)
{
    Head *heap = merge->heap;
    const Head moving = *heap;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < merge->heap_count; at = child) {
        if (child + 1 < merge->heap_count && heap[child + 1].start_us < heap[child].start_us)
            child++;
        if (moving.start_us <= heap[child].start_us)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
    if (at) {
        merge->first = NULL;
        if (!moving.queue)
            summary_reader_rest(moving.input.reader);
    }
}

static void end_first(SummaryMerge *merge)
{
    const Head ended = *merge->heap;
    if (!ended.queue)
        summary_reader_rest(ended.input.reader);
    *merge->heap = merge->heap[--merge->heap_count];
    merge->heap[merge->heap_count] = ended;
    sift_first(merge);
}

/* Of the merged window that holds an instant of an input. */
static int64_t merged_start_us(const SummaryMerge *merge, const Head *head, int64_t instant_us)
{
    return instant_us == WINDOW_UNDATED
               ? WINDOW_UNDATED
               : window_start_of(instant_us + head->input.shift_us, merge->interval_us);
}

static void take_first(SummaryMerge *merge)
{
    Head *head = merge->heap;
    const int64_t start_us = merge->first->start_us;
    head->start_us = start_us == WINDOW_UNDATED
                         ? 0
                         : merged_start_us(merge, head, start_us + head->input.interval_us);
    merge->first = NULL;
    if (head->queue)
        window_queue_take(head->queue);
    else
        summary_take_window(head->input.reader);
    sift_first(merge);
}

/* Sets `first` to the earliest window of all, if it goes into one that starts by `latest_us`. */
static bool find_first(SummaryMerge *merge, int64_t latest_us, Error *error)
{
    for (Head *head = merge->heap;
         !merge->first && merge->heap_count && head->start_us <= latest_us;) {
        if (!(head->queue
                  ? window_queue_peek(head->queue, &merge->first, error)
                  : summary_peek_window(head->input.reader, &merge->arena, &merge->first, error)))
            return false;
        if (!merge->first) {
            end_first(merge);
        } else if (merge->first->start_us != WINDOW_UNDATED &&
                   !time_range_has(merge->keep, merge->first->start_us + head->input.shift_us)) {
            take_first(merge);
        } else {
            head->start_us = merged_start_us(merge, head, merge->first->start_us);
            sift_first(merge);
        }
    }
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
    const Head *head = merge->heap;
    Window window = *merge->first;
    if (head->input.shift_us) {
        LIST_RESERVE(&merge->shifted, window.cell_count);
        for (size_t i = 0; i < window.cell_count; i++) {
            merge->shifted.items[i] = window.cells[i];
            merge->shifted.items[i].span = span_shifted(window.cells[i].span, head->input.shift_us);
        }
        window.cells = merge->shifted.items;
    }
    window_sum_add(merge->sum, &window);
}

/* A sum is quickest with labels that it knows, but those that never return must not pile up. */
static void prepare_sum(SummaryMerge *merge)
{
    enum { SPARE_LABELS = 32768, SPARE_FACTOR = 4 };
    if (merge->sum && window_sum_label_count(merge->sum) <=
                          SPARE_LABELS + SPARE_FACTOR * merge->result.cell_count)
        return;
    window_sum_free(merge->sum);
    merge->sum = window_sum_new();
}

/* Whether the first input's window is the merged window as it stands. */
static bool first_stands_alone(const SummaryMerge *merge)
{
    const Head *heap = merge->heap;
    for (size_t child = 1; child <= 2 && child < merge->heap_count; child++) {
        if (heap[child].start_us == heap->start_us)
            return false;
    }
    return heap->input.interval_us == merge->interval_us && !heap->input.shift_us;
}

bool summary_merge_next(SummaryMerge *merge, const Window **window, Error *error)
{
    *window = NULL;
    if (merge->has_lent_first)
        take_first(merge);
    if (!find_first(merge, INT64_MAX, error))
        return false;
    merge->has_lent_first = merge->first && first_stands_alone(merge);
    if (merge->has_lent_first || !merge->first) {
        *window = merge->first;
        return true;
    }
    const int64_t start_us = merge->heap->start_us;
    prepare_sum(merge);
    do {
        add_first(merge);
        take_first(merge);
        if (!find_first(merge, start_us, error))
            return false;
    } while (merge->first && merge->heap->start_us == start_us);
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
