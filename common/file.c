#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/memory.h"

void file_prepare(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    signal(SIGXFSZ, SIG_IGN);
}

/* The most that Linux grants without privileges. */
enum { WIDE_PIPE_SIZE = 1024 * 1024 };

/* Whether a call that failed is worth repeating, once this has waited for `event`. Any program that
 * shares a descriptor can make it non-blocking, as ssh and Node.js do. */
static bool may_try_again(int fd, short event)
{
    if (errno == EAGAIN)
        return poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0 || errno == EINTR;
    return errno == EINTR;
}

ssize_t file_read_some(int fd, void *buffer, size_t size, off_t offset)
{
    ssize_t got;
    do
        got = offset == FILE_STREAM ? read(fd, buffer, size) : pread(fd, buffer, size, offset);
    while (got < 0 && may_try_again(fd, POLLIN));
    return got;
}

static off_t offset_after(off_t offset, size_t size)
{
    return offset == FILE_STREAM ? FILE_STREAM : offset + (off_t)size;
}

ssize_t file_read(int fd, void *buffer, size_t size, off_t offset)
{
    size_t done = 0;
    for (ssize_t got = 1; got && done < size; done += (size_t)got) {
        got = file_read_some(fd, (char *)buffer + done, size - done, offset_after(offset, done));
        if (got < 0)
            return -1;
    }
    return (ssize_t)done;
}

bool file_write(int fd, Text bytes, off_t offset)
{
    for (size_t done = 0; done < bytes.size;) {
        const Text rest = text_after(bytes, done);
        const ssize_t put = offset == FILE_STREAM
                                ? write(fd, rest.data, rest.size)
                                : pwrite(fd, rest.data, rest.size, offset + (off_t)done);
        if (put >= 0)
            done += (size_t)put;
        else if (!may_try_again(fd, POLLOUT))
            return false;
    }
    return true;
}

void file_widen_pipe(int fd)
{
    const int size = fcntl(fd, F_GETPIPE_SZ);
    /* A refusal, as when the user's pipes hold 64 MB in all, only costs speed. */
    if (size >= 0 && size < WIDE_PIPE_SIZE)
        fcntl(fd, F_SETPIPE_SZ, WIDE_PIPE_SIZE);
}

const char *file_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool file_open_temporary(int *fd, Error *error)
{
    const char *folder = file_temporary_folder();
    *fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (*fd >= 0)
        return true;
    /* Not every file system has O_TMPFILE. */
    char *path = memory_printf("%s/tspipe.XXXXXX", folder);
    *fd = mkostemp(path, O_CLOEXEC);
    if (*fd >= 0)
        unlink(path);
    else
        error_errno(error, "cannot make a temporary file in %s (set TMPDIR)", folder);
    free(path);
    return *fd >= 0;
}
