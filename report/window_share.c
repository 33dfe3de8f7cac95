#include "report/window_share.h"

#include "common/parallel.h"
#include "common/turns.h"

/* A shorter summary is done before a thread could start. */
#define LEAST_SHARED_SIZE (128 * KIB)

typedef struct {
    SummaryReader *reader;
    const WindowSharer *sharer;
    WindowBatch batches[SHARING_THREADS];
    atomic_size_t next_turn;
    Turns turns; /* at the reader, and at `has_ended` */
    bool has_ended;
} Job;

/* The thread's batch is empty once the windows have ended. */
static bool do_batch(Job *job, size_t thread, Error *error)
{
    const WindowSharer *sharer = job->sharer;
    WindowBatch batch = job->batches[thread]; /* away from the other thread's cache lines */
    batch.windows.count = 0;
    turns_wait(&job->turns, atomic_fetch_add(&job->next_turn, 1));
    const bool is_read = job->has_ended || summary_read_batch(job->reader, &batch, error);
    job->has_ended = !batch.windows.count;
    for (size_t i = 0; i < batch.windows.count; i++)
        sharer->in_order(sharer->context, &batch.windows.items[i]);
    turns_pass(&job->turns);
    for (size_t i = 0; i < batch.windows.count; i++)
        sharer->in_any_order(sharer->context, &batch.windows.items[i], thread);
    job->batches[thread] = batch;
    return is_read;
}

static bool work(void *context, size_t task, size_t thread, Error *error)
{
    Job *job = context;
    bool is_good;
    do
        is_good = do_batch(job, thread, error);
    while (job->batches[thread].windows.count);
    return is_good;
}

bool window_share(SummaryReader *reader, const WindowSharer *sharer, Error *error)
{
    Job job = {reader, sharer, .turns = TURNS_INIT};
    const size_t threads = MIN(parallel_core_count(), SHARING_THREADS);
    bool is_good = true;
    while (!job.has_ended && summary_reader_position(reader) < LEAST_SHARED_SIZE)
        is_good = do_batch(&job, 0, error);
    if (!job.has_ended)
        is_good = parallel_run(threads, threads, work, &job, error);
    for (size_t i = 0; i < SHARING_THREADS; i++)
        window_batch_free(&job.batches[i]);
    return is_good;
}
