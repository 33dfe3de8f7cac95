/* The fifo channel: two named pipes in a private folder. Both ends are opened here and the names
 * are removed at once, so nothing is left behind, however the run ends. */
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "replay/channel/stream.h"

/* Once a user's pipes hold 64 MB in all, Linux makes each new one tiny, for every program. */
enum { WIDE_CHANNELS = 16 };

typedef struct {
    int reader, writer;
} Pipe;

static bool open_pipe(const char *folder, const char *name, Pipe *pipe, Error *error)
{
    /* Not allocated, since running out of memory would leave the folder behind. */
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (mkfifo(path, 0600) == 0)
        pipe->reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (pipe->reader >= 0)
        pipe->writer = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (pipe->writer < 0)
        error_errno(error, "cannot make the named pipe %s", path);
    unlink(path);
    return pipe->writer >= 0;
}

static void close_pipe(Pipe pipe)
{
    if (pipe.reader >= 0)
        close(pipe.reader);
    if (pipe.writer >= 0)
        close(pipe.writer);
}

static bool open_pipes(Pipe *requests, Pipe *results, Error *error)
{
    char *folder = memory_printf("%s/ts-replay.XXXXXX", file_temporary_folder());
    bool is_open = false;
    memory_hold_exit();
    if (mkdtemp(folder)) {
        is_open = open_pipe(folder, "requests", requests, error) &&
                  open_pipe(folder, "results", results, error);
        rmdir(folder);
    } else {
        error_errno(error, "cannot make a folder in %s (set TMPDIR, or use --channel socket)",
                    file_temporary_folder());
    }
    memory_release_exit();
    free(folder);
    return is_open;
}

static bool create(const void *settings, uint32_t index, Channel *near, FarEnd *far, Error *error)
{
    Pipe requests = {-1, -1}, results = {-1, -1};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool is_open = open_pipes(&requests, &results, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!is_open) {
        close_pipe(requests);
        close_pipe(results);
        return false;
    }
    if (index < WIDE_CHANNELS) {
        /* A refusal only costs speed. */
        fcntl(requests.writer, F_SETPIPE_SZ, STREAM_PIPE_SIZE);
        fcntl(results.writer, F_SETPIPE_SZ, STREAM_PIPE_SIZE);
    }
    stream_open_pipes(near, results.reader, requests.writer);
    *far = (FarEnd){.descriptors = {requests.reader, results.writer}, .descriptor_count = 2};
    return true;
}

static bool join(const FarEnd *far, Channel *channel, Error *error)
{
    stream_open_pipes(channel, far->descriptors[0], far->descriptors[1]);
    return true;
}

const ChannelKind fifo_channel = {.variant = {.name = "fifo"}, .create = create, .join = join};
