/* The sleep loader: holds a slot for the request's service time. */
#include "replay/due_queue.h"
#include "replay/loader/loader.h"

static bool open_sleep(const LoaderSetup *setup, void **state, Error *error)
{
    *state = NEW(DueQueue);
    return true;
}

static void start(void *state, Job *job)
{
    if (job->request.service_ns)
        due_queue_push(state, job->start_ns + job->request.service_ns, job);
    else
        job_finish(job);
}

static int64_t advance(void *state, int64_t now_ns)
{
    DueQueue *sleepers = state;
    while (due_queue_first(sleepers).due_ns <= now_ns)
        job_finish(due_queue_pop(sleepers));
    return due_queue_first(sleepers).due_ns;
}

static void close_sleep(void *state)
{
    due_queue_free(state);
    free(state);
}

const LoaderKind sleep_loader = {
    .variant = {.name = "sleep"},
    .open = open_sleep,
    .start = start,
    .advance = advance,
    .close = close_sleep,
};
