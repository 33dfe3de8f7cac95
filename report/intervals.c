/* Threads take turns to copy a few windows, measure and format them side by side, and take turns
 * again to write them. */
#include "report/intervals.h"

#include "common/parallel.h"
#include "common/turns.h"

/* Reading takes a fifth of the time, so more threads would only wait. */
enum { THREAD_LIMIT = 6, CELLS_IN_A_SHARE = 1024 };

typedef struct {
    const Report *report;
    const IntervalPlan *plan;
    Basis basis;
    bool *is_shown; /* by the report's rows */
    FILE *out;
    Turns writing;

    pthread_mutex_t reading; /* guards the rest, and the report's sieve */
    FeedPass pass;
    size_t share_count;
    bool has_ended;
} Job;

/* What one thread is working on. */
typedef struct {
    Meter meter; /* its arena holds the windows */
    LIST(Window) windows;
    size_t number;
    Buffer page;
} Share;

static bool fill_share(Job *job, Share *share, Error *error)
{
    for (size_t cells = 0; cells < CELLS_IN_A_SHARE && !job->has_ended;) {
        const Window *window;
        const bool is_read = feed_pass_next(&job->pass, &window, error);
        job->has_ended = !is_read || !window;
        if (!is_read)
            return false;
        if (!window || window->start_us == WINDOW_UNDATED)
            continue;
        const Window kept = sieve_copy(job->report->grouping.sieve, window, &share->meter.arena);
        if (kept.cell_count)
            LIST_PUSH(&share->windows, kept);
        /* A copy takes room for the cells that the sieve drops too. */
        if (share->windows.count)
            cells += window->cell_count;
        else
            arena_reset(&share->meter.arena);
    }
    return true;
}

/* It has no windows once they have ended. */
static bool take_share(Job *job, Share *share, Error *error)
{
    arena_reset(&share->meter.arena);
    share->windows.count = share->page.size = 0;
    pthread_mutex_lock(&job->reading);
    const bool is_read = fill_share(job, share, error);
    share->number = job->share_count++;
    pthread_mutex_unlock(&job->reading);
    return is_read;
}

static void keep_shown(CellSet *cells, const bool *is_shown, const Report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Row *row = rows_find(&report->rows, cells->labels[i]->label);
        if (row && is_shown[row - report->rows.labels])
            cells->labels[kept++] = cells->labels[i];
    }
    cells->count = kept;
}

static void format_window(const Job *job, Share *share, size_t index)
{
    const Report *report = job->report;
    const Window *window = &share->windows.items[index];
    const int64_t interval_us = report->overview.interval_us;
    const Grouping sieved = {NULL, report->grouping.has_only_transactions};
    CellSet cells = cells_group(&share->meter, &sieved, window);
    if (report->settings->top)
        keep_shown(&cells, job->is_shown, report);
    const Interval interval = {
        .start_us = window->start_us,
        .end_us = window->start_us + interval_us,
        .threads = timeline_at(&report->feed->timeline, window->start_us).highest,
        .rows = rows_measure(&share->meter, &job->basis, &cells, interval_us),
        .is_first = !share->number && !index,
    };
    job->plan->format(job->plan->context, &interval, &share->page);
}

static bool work(void *context, size_t task, size_t thread, Error *error)
{
    Job *job = context;
    Share share = {.meter = meter_new()};
    bool is_good;
    while ((is_good = take_share(job, &share, error)) && share.windows.count) {
        for (size_t i = 0; i < share.windows.count; i++)
            format_window(job, &share, i);
        turns_wait(&job->writing, share.number);
        fwrite(share.page.data, 1, share.page.size, job->out);
        turns_pass(&job->writing);
    }
    meter_free(&share.meter);
    free(share.windows.items);
    buffer_free(&share.page);
    return is_good;
}

bool intervals_write(const Report *report, const IntervalPlan *plan, FILE *out, bool *has_any,
                     Error *error)
{
    const size_t threads = MIN(MIN(parallel_core_count(), THREAD_LIMIT),
                               1 + report->survey.cell_count / CELLS_IN_A_SHARE);
    Job job = {report,
               plan,
               *plan->basis,
               memory_new(report->rows.count, sizeof(bool)),
               out,
               TURNS_INIT,
               .reading = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < report->shown.count; i++)
        job.is_shown[report->shown.items[i] - report->rows.labels] = true;
    job.basis.is_windowed = true;
    const bool is_done = feed_pass_begin(&job.pass, report->feed, plan->range,
                                         report->overview.interval_us, false, error) &&
                         parallel_run(threads, threads, work, &job, error);
    if (has_any)
        *has_any = job.writing.current > 0;
    feed_pass_end(&job.pass);
    free(job.is_shown);
    return is_done;
}
