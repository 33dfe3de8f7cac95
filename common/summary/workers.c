#include "common/summary/workers.h"

#include "common/varint.h"

/* A run is four varints: the windows passed over since the run before (or since 1970), its length
 * in windows, and the two thread counts. Each window of it has a varint in `earliest_starts`. */

ThreadCursor thread_cursor(const Worker *worker, int64_t interval_us)
{
    return (ThreadCursor){
        .runs = buffer_text(&worker->thread_runs),
        .earliest_starts = buffer_text(&worker->earliest_starts),
        .interval_us = interval_us,
        .count.window_start_us = -interval_us,
    };
}

static bool take_run(ThreadCursor *cursor)
{
    uint64_t passed, starting, highest;
    if (!varint_take(&cursor->runs, &passed) || !varint_take(&cursor->runs, &cursor->left_in_run) ||
        !varint_take(&cursor->runs, &starting) || !varint_take(&cursor->runs, &highest) ||
        passed > (uint64_t)(INSTANT_LIMIT_US / cursor->interval_us) || !cursor->left_in_run ||
        starting > highest || highest > UINT32_MAX)
        return false;
    cursor->count.window_start_us += (int64_t)passed * cursor->interval_us;
    cursor->count.starting = (uint32_t)starting;
    cursor->count.highest = (uint32_t)highest;
    return true;
}

/* Twice the milliseconds, or twice the microseconds plus one: most take a single byte. */
static uint64_t encode_offset(int64_t offset_us)
{
    return (uint64_t)(offset_us % US_PER_MS ? 2 * offset_us + 1 : 2 * (offset_us / US_PER_MS));
}

bool thread_cursor_next(ThreadCursor *cursor)
{
    uint64_t code;
    if ((!cursor->left_in_run && !take_run(cursor)) ||
        !varint_take(&cursor->earliest_starts, &code))
        return false;
    const int64_t unit_us = code % 2 ? 1 : US_PER_MS;
    ThreadCount *count = &cursor->count;
    count->window_start_us += cursor->interval_us;
    if (code / 2 >= (uint64_t)(cursor->interval_us / unit_us) ||
        count->window_start_us > INSTANT_LIMIT_US)
        return false;
    count->earliest_start_us = count->window_start_us + (int64_t)(code / 2) * unit_us;
    cursor->left_in_run--;
    return true;
}

bool worker_threads_are_valid(const Worker *worker, int64_t interval_us)
{
    ThreadCursor cursor = thread_cursor(worker, interval_us);
    while (cursor.left_in_run || cursor.runs.size || cursor.earliest_starts.size) {
        if (!thread_cursor_next(&cursor) ||
            cursor.count.earliest_start_us < worker->span.first_start_us ||
            cursor.count.earliest_start_us > worker->span.last_end_us)
            return false;
    }
    return true;
}

void worker_list_threads(const Worker *worker, int64_t interval_us, ThreadCountList *counts)
{
    for (ThreadCursor cursor = thread_cursor(worker, interval_us); thread_cursor_next(&cursor);)
        LIST_PUSH(counts, cursor.count);
}

static int compare_counts(const void *a, const void *b)
{
    return COMPARE(((const ThreadCount *)a)->earliest_start_us,
                   ((const ThreadCount *)b)->earliest_start_us);
}

/* Sorts the counts, puts each in the window of its earliest start, and joins those of one. */
static void thread_counts_compact(ThreadCountList *counts, int64_t interval_us)
{
    LIST_SORT(counts, compare_counts);
    size_t kept = 0;
    for (size_t i = 0; i < counts->count; i++) {
        ThreadCount count = counts->items[i];
        count.window_start_us = window_start_of(count.earliest_start_us, interval_us);
        if (kept && counts->items[kept - 1].window_start_us == count.window_start_us)
            thread_count_join(&counts->items[kept - 1], count);
        else
            counts->items[kept++] = count;
    }
    counts->count = kept;
}

void worker_set_threads(Worker *worker, int64_t interval_us, ThreadCountList *counts)
{
    thread_counts_compact(counts, interval_us);
    worker->thread_runs.size = worker->earliest_starts.size = 0;
    int64_t next_us = 0;
    for (size_t first = 0, end; first < counts->count; first = end) {
        const ThreadCount run = counts->items[first];
        varint_append(&worker->thread_runs,
                      (uint64_t)((run.window_start_us - next_us) / interval_us));
        next_us = run.window_start_us;
        for (end = first; end < counts->count; end++, next_us += interval_us) {
            const ThreadCount *count = &counts->items[end];
            if (count->window_start_us != next_us || count->starting != run.starting ||
                count->highest != run.highest)
                break;
            varint_append(&worker->earliest_starts,
                          encode_offset(count->earliest_start_us - next_us));
        }
        varint_append(&worker->thread_runs, end - first);
        varint_append(&worker->thread_runs, run.starting);
        varint_append(&worker->thread_runs, run.highest);
    }
}

static int compare_workers(const void *left, const void *right)
{
    const Worker *a = left, *b = right;
    const int orders[] = {
        text_compare(buffer_text(&a->host), buffer_text(&b->host)),
        COMPARE(a->span.first_start_us, b->span.first_start_us),
        COMPARE(a->span.last_end_us, b->span.last_end_us),
        COMPARE(a->samples, b->samples),
        COMPARE(a->failures, b->failures),
        COMPARE(a->checksum, b->checksum),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i])
            return orders[i];
    }
    const int order = text_compare(buffer_text(&a->thread_runs), buffer_text(&b->thread_runs));
    return order ? order
                 : text_compare(buffer_text(&a->earliest_starts), buffer_text(&b->earliest_starts));
}

void workers_sort(WorkerList *workers)
{
    LIST_SORT(workers, compare_workers);
}

static void worker_free(Worker *worker)
{
    buffer_free(&worker->host);
    buffer_free(&worker->thread_runs);
    buffer_free(&worker->earliest_starts);
}

void workers_join_pieces(WorkerList *workers, int64_t interval_us)
{
    workers_sort(workers);
    ThreadCountList counts = {0};
    size_t kept = 0;
    for (size_t i = 0; i < workers->count;) {
        Worker whole = workers->items[i++];
        counts.count = 0;
        worker_list_threads(&whole, interval_us, &counts);
        for (; i < workers->count; i++) {
            Worker *piece = &workers->items[i];
            if (!text_equal(buffer_text(&piece->host), buffer_text(&whole.host)))
                break;
            whole.samples = add_saturating(whole.samples, piece->samples);
            whole.failures = add_saturating(whole.failures, piece->failures);
            whole.checksum += piece->checksum; /* modulo 2^64, like the checksums themselves */
            whole.span = span_join(whole.span, piece->span);
            worker_list_threads(piece, interval_us, &counts);
            worker_free(piece);
        }
        worker_set_threads(&whole, interval_us, &counts);
        workers->items[kept++] = whole;
    }
    workers->count = kept;
    free(counts.items);
}

void workers_move(WorkerList *into, WorkerList *from)
{
    for (size_t i = 0; i < from->count; i++)
        LIST_PUSH(into, from->items[i]);
    from->count = 0;
    workers_free(from);
}

void workers_free(WorkerList *workers)
{
    for (size_t i = 0; i < workers->count; i++)
        worker_free(&workers->items[i]);
    free(workers->items);
    *workers = (WorkerList){0};
}
