#include "common/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "common/memory.h"

typedef struct {
    ParallelTask *task;
    void *context;
    size_t task_count;
    atomic_size_t next;
} Job;

typedef struct {
    Job *job;
    size_t number;
    pthread_t id;
    size_t failed_task; /* SIZE_MAX for none */
    Error error;
} Thread;

size_t parallel_core_count(void)
{
    cpu_set_t cores;
    const long count = sched_getaffinity(0, sizeof cores, &cores) == 0
                           ? CPU_COUNT(&cores)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

static void *work(void *argument)
{
    Thread *thread = argument;
    Job *job = thread->job;
    for (size_t index; (index = atomic_fetch_add(&job->next, 1)) < job->task_count;) {
        if (!job->task(job->context, index, thread->number, &thread->error)) {
            thread->failed_task = index;
            atomic_store(&job->next, job->task_count);
        }
    }
    return NULL;
}

bool parallel_run(size_t task_count, size_t threads, ParallelTask *task, void *context,
                  Error *error)
{
    Job job = {task, context, task_count, 0};
    threads = MAX(MIN(threads, task_count), 1);
    Thread *crew = memory_new(threads, sizeof *crew);
    size_t started = 0;
    for (; started < threads; started++) {
        Thread *thread = &crew[started];
        *thread = (Thread){&job, started, .failed_task = SIZE_MAX};
        if (started && pthread_create(&thread->id, NULL, work, thread) != 0)
            break;
    }
    work(crew);
    const Thread *first_failed = crew;
    for (size_t i = 1; i < started; i++) {
        pthread_join(crew[i].id, NULL);
        if (crew[i].failed_task < first_failed->failed_task)
            first_failed = &crew[i];
    }
    const bool is_done = first_failed->failed_task == SIZE_MAX;
    if (!is_done)
        *error = first_failed->error;
    free(crew);
    return is_done;
}

typedef struct {
    ParallelSlice *slice;
    void *context;
    size_t count, slice_size;
} Slicing;

static bool run_slice(void *context, size_t index, size_t thread, Error *error)
{
    const Slicing *slicing = context;
    const size_t first = index * slicing->slice_size;
    slicing->slice(slicing->context, first, MIN(first + slicing->slice_size, slicing->count),
                   thread);
    return true;
}

void parallel_for(size_t count, size_t slice_size, size_t threads, ParallelSlice *slice,
                  void *context)
{
    Error none;
    if (threads < 2 || count <= slice_size)
        slice(context, 0, count, 0);
    else if (!parallel_run((count + slice_size - 1) / slice_size, threads, run_slice,
                           &(Slicing){slice, context, count, slice_size}, &none))
        abort();
}
