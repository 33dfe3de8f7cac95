#include "replay/process/child.h"

#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"
#include "replay/channel/stream.h"

#define TERM_PATIENCE_NS (200 * NS_PER_MS)
enum { CANNOT_RUN_STATUS = 127 };

static void *allocate(size_t size)
{
    return memory_resize(NULL, size, 1);
}

void process_prepare(void)
{
    file_prepare();
    /* jansson would report a lack of memory as invalid JSON, and a request would be skipped. */
    json_set_alloc_funcs(allocate, free);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    poller_sharpen_timers();
}

/* Other threads may hold locks, so this makes system calls only. */
static _Noreturn void become(const char *const *arguments, int control, const FarEnd *inherited,
                             int death_signal, pid_t parent)
{
    signal(SIGINT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, (unsigned long)death_signal);
    for (uint32_t i = 0; i < inherited->descriptor_count; i++)
        fcntl(inherited->descriptors[i], F_SETFD, 0);
    if (getppid() == parent && dup2(control, STDIN_FILENO) >= 0 &&
        dup2(control, STDOUT_FILENO) >= 0)
        execv(arguments[0], (char *const *)arguments);
    _exit(CANNOT_RUN_STATUS);
}

bool child_spawn(Process *process, const char *const *arguments, const FarEnd *inherited,
                 int death_signal, Error *error)
{
    int control;
    if (!stream_open_pair(&process->control, &control, error))
        return false;
    const pid_t parent = getpid();
    process->pid = fork();
    if (process->pid == 0)
        become(arguments, control, inherited, death_signal, parent);
    if (process->pid < 0) {
        error_errno(error, "cannot start a process");
        channel_close(&process->control);
    }
    close(control);
    return process->pid > 0;
}

static bool ends_within(pid_t pid, int64_t patience_ns, int *status)
{
    const int64_t until_ns = clock_now_ns() + patience_ns;
    for (int64_t pause_ns = 100 * NS_PER_US; waitpid(pid, status, WNOHANG) == 0;
         pause_ns = MIN(2 * pause_ns, 10 * NS_PER_MS)) {
        if (clock_now_ns() >= until_ns)
            return false;
        const struct timespec pause = clock_timespec(pause_ns);
        nanosleep(&pause, NULL);
    }
    return true;
}

void child_append_ending(Buffer *out, int status)
{
    if (WIFSIGNALED(status))
        buffer_printf(out, "signal %d: %s", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        buffer_printf(out, "exit status %d", WEXITSTATUS(status));
}

void child_stop(Process *process, int64_t patience_ns, Buffer *ending)
{
    int status = 0;
    channel_close(&process->control);
    if (ends_within(process->pid, patience_ns, &status)) {
        if (status)
            child_append_ending(ending, status);
        return;
    }
    /* A launcher such as srun needs a moment to end its job. */
    kill(process->pid, SIGTERM);
    if (ends_within(process->pid, TERM_PATIENCE_NS, &status))
        return;
    kill(process->pid, SIGKILL);
    /* One that is stuck in a device may not even die. */
    ends_within(process->pid, NS_PER_S, &status);
}

bool child_find_self(char **path, Error *error)
{
    *path = realpath("/proc/self/exe", NULL);
    return *path || error_errno(error, "cannot find this program's file (try --channel local)");
}
