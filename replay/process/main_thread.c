/* The main process: a loader on a thread, with a local channel for requests and control alike. */
#include "replay/process/process.h"
#include "replay/process/serve.h"
#include "replay/thread.h"

static void *run(void *control)
{
    serve(control);
    free(control);
    return NULL;
}

static bool spawn(Process *process, const ProcessSetup *setup, Error *error)
{
    FarEnd far = {0};
    if (!local_channel.create(NULL, 0, &process->control, &far, error))
        return false;
    Channel *control = NEW(Channel);
    if (local_channel.join(&far, control, error) &&
        thread_start(&process->thread, run, control, error))
        return true;
    channel_close(control);
    free(control);
    channel_close(&process->control);
    return false;
}

static void stop(Process *process, int64_t patience_ns, Buffer *ending)
{
    channel_close(&process->control);
    const struct timespec until = clock_timespec(clock_read_ns(CLOCK_REALTIME) + patience_ns);
    /* A thread cannot be killed, but it ends with the program. */
    if (pthread_timedjoin_np(process->thread, NULL, &until) != 0)
        pthread_detach(process->thread);
}

const ProcessKind main_process = {.spawn = spawn, .stop = stop};
