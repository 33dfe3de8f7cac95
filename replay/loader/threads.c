#include "replay/loader/threads.h"

#include <unistd.h>

#include "replay/due_queue.h"
#include "replay/loader/slots.h"
#include "replay/poller.h"
#include "replay/thread.h"

typedef LIST(DueEntry) EndedJobs;

typedef struct {
    const LoaderKind *kind;
    void *state;
    int bell;
    LIST(pthread_t) threads;
    size_t job_count; /* started and not yet finished */
    LIST(Job *) started;
    EndedJobs collected;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t has_jobs;
    DueQueue waiting;
    EndedJobs ended;
    bool is_waking; /* a thread has been signalled and has not yet looked */
    size_t idle_count;
    bool is_closing;
} Threads;

/* Threads are woken one by the other, so quick jobs are all done by the first few, and slow ones
 * still get a thread each. */
static void wake_one(Threads *pool)
{
    if (due_queue_count(&pool->waiting) && pool->idle_count && !pool->is_waking) {
        pool->is_waking = true;
        pthread_cond_signal(&pool->has_jobs);
    }
}

static void run_next(Threads *pool)
{
    Job *job = due_queue_pop(&pool->waiting);
    wake_one(pool);
    pthread_mutex_unlock(&pool->lock);
    if (!job->has_begun)
        job->start_ns = clock_now_ns();
    pool->kind->run(pool->state, job);
    const int64_t end_ns = clock_now_ns();
    pthread_mutex_lock(&pool->lock);
    LIST_PUSH(&pool->ended, (DueEntry){end_ns, job});
    if (pool->ended.count == 1) {
        pthread_mutex_unlock(&pool->lock);
        bell_ring(pool->bell);
        pthread_mutex_lock(&pool->lock);
    }
}

static void *work(void *argument)
{
    Threads *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (due_queue_count(&pool->waiting)) {
            run_next(pool);
            continue;
        }
        pool->idle_count++;
        pthread_cond_wait(&pool->has_jobs, &pool->lock);
        pool->idle_count--;
        pool->is_waking = false;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool add_thread(Threads *pool, Error *error)
{
    pthread_t thread;
    if (!thread_start(&thread, work, pool, error))
        return false;
    LIST_PUSH(&pool->threads, thread);
    return true;
}

static void start(void *state, Job *job)
{
    Threads *pool = state;
    Error error;
    job->has_begun = false;
    if (pool->kind->run_at_once && pool->kind->run_at_once(pool->state, job)) {
        job_finish(job);
        return;
    }
    if (pool->job_count == pool->threads.count && !add_thread(pool, &error)) {
        job->result = (Result){
            .has_failed = true, .code = TEXT("no thread"), .message = text_of(error.message)};
        job_finish(job);
        return;
    }
    pool->job_count++;
    LIST_PUSH(&pool->started, job);
}

static int descriptor(void *state)
{
    return ((Threads *)state)->bell;
}

static int64_t advance(void *state, int64_t now_ns)
{
    Threads *pool = state;
    /* After starts, the wait that follows does not last if the bell is ringing. */
    if (!pool->started.count)
        bell_silence(pool->bell);
    pthread_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->started.count; i++)
        due_queue_push(&pool->waiting, 0, pool->started.items[i]);
    const EndedJobs ended = pool->ended;
    pool->ended = pool->collected;
    wake_one(pool);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < ended.count; i++)
        job_finish_at(ended.items[i].item, ended.items[i].due_ns);
    pool->job_count -= ended.count;
    pool->collected = ended;
    pool->collected.count = pool->started.count = 0;
    return NEVER;
}

static void close_threads(void *state)
{
    Threads *pool = state;
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_jobs);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->threads.count; i++)
        pthread_join(pool->threads.items[i], NULL);
    if (pool->kind && pool->kind->close)
        pool->kind->close(pool->state);
    if (pool->bell >= 0)
        close(pool->bell);
    due_queue_free(&pool->waiting);
    free(pool->threads.items);
    free(pool->started.items);
    free(pool->collected.items);
    free(pool->ended.items);
    free(pool);
}

bool threads_open(const LoaderKind *kind, const LoaderSetup *setup, void **state, Error *error)
{
    Threads *pool = NEW(Threads);
    *pool = (Threads){.lock = PTHREAD_MUTEX_INITIALIZER, .has_jobs = PTHREAD_COND_INITIALIZER};
    if (!bell_open(&pool->bell, error) || !add_thread(pool, error) ||
        (kind->open && !kind->open(setup, &pool->state, error))) {
        close_threads(pool);
        return false;
    }
    pool->kind = kind;
    *state = pool;
    return true;
}

const LoaderKind threads_loader = {
    .start = start,
    .descriptor = descriptor,
    .advance = advance,
    .close = close_threads,
};
