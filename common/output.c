#include "common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/random.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"

#define OPEN_FILES "/proc/self/fd"

/* A file without a name, so that even kill -9 leaves nothing. */
static int open_beside(Output *output)
{
    char *copy = memory_copy_string(output->target);
    const char *folder = dirname(copy);
    uint32_t salt = 0;
    if (getrandom(&salt, sizeof salt, GRND_NONBLOCK) < 0)
        salt = 0;
    output->beside = memory_printf("%s/.tspipe-%d-%08x", folder, getpid(), salt);
    int fd = access(OPEN_FILES, X_OK) ? -1 : open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    free(copy);
    if (fd < 0) {
        /* Some file systems keep a removed name taken while the file is open. */
        char *path = memory_printf("%s-draft", output->beside);
        fd = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        output->needs_copy = true;
        if (fd >= 0)
            unlink(path);
        free(path);
    }
    return fd;
}

static int open_path(Output *output, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    /* /dev/stdout may lead to a regular file that the shell holds open. */
    if (exists && (!S_ISREG(old.st_mode) || !strcmp(path, "/dev/stdout") ||
                   !strncmp(path, "/dev/fd/", strlen("/dev/fd/"))))
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
    if (exists && access(path, W_OK) != 0)
        return -1;
    /* A symbolic link stays one, so one that leads nowhere fails here. */
    output->target =
        lstat(path, &(struct stat){0}) == 0 ? realpath(path, NULL) : memory_copy_string(path);
    const int fd = output->target ? open_beside(output) : -1;
    if (fd >= 0 && exists)
        fchmod(fd, old.st_mode & 0777);
    return fd;
}

/* Nothing is written after a failure, so the output never has a gap. */
static ssize_t write_buffered(void *cookie, const char *data, size_t size)
{
    Output *output = cookie;
    if (!output->failure && !file_write(output->fd, (Text){data, size}, FILE_STREAM))
        output->failure = errno;
    errno = output->failure;
    return output->failure ? 0 : (ssize_t)size;
}

bool output_open(Output *output, const char *path, Error *error)
{
    const bool is_stdout = !path || strcmp(path, "-") == 0;
    *output = (Output){.name = is_stdout ? "standard output" : path, .is_stdout = is_stdout};
    output->fd = is_stdout ? STDOUT_FILENO : open_path(output, path);
    struct stat link;
    if (output->fd < 0 && errno == ENOENT && lstat(path, &link) == 0 && S_ISLNK(link.st_mode))
        return error_set(error, "cannot write %s: it is a link to a file that does not exist",
                         path);
    const int flags = output->fd < 0 ? -1 : fcntl(output->fd, F_GETFL);
    if (flags < 0)
        return error_errno(error, "cannot write %s", output->name);
    /* A stream of stdio's own drops what a non-blocking descriptor does not take at once, but only
     * such a stream can be asked whether it is a terminal. */
    output->stream =
        is_stdout && !(flags & O_NONBLOCK) && isatty(output->fd)
            ? stdout
            : fopencookie(output, "w", (cookie_io_functions_t){.write = write_buffered});
    if (!output->stream)
        memory_exhausted();
    return true;
}

bool output_open_binary(Output *output, const char *path, Error *error)
{
    if (!output_open(output, path, error))
        return false;
    if (isatty(output->fd))
        return error_usage(error, "a summary is binary, so it is not written to a terminal; "
                                  "add `| ts-report` or `-o FILE.tsh`");
    return true;
}

/* Without O_TMPFILE, as on NFS, a file that has lost its name cannot be given another. */
static bool copy_beside(Output *output)
{
    const int draft = output->fd;
    struct stat status;
    const int copy = fstat(draft, &status) != 0
                         ? -1
                         : open(output->beside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (copy < 0)
        return false;
    output->fd = copy;
    output->is_linked = true;
    fchmod(copy, status.st_mode & 0777);
    off_t offset = 0;
    while (sendfile(copy, draft, &offset, 16 * MIB) > 0)
        continue;
    const int cause = errno;
    close(draft);
    errno = cause;
    return offset == status.st_size;
}

static bool replace_target(Output *output)
{
    if (output->needs_copy && !copy_beside(output))
        return false;
    const int fd = output->fd;
    /* The raw results may be deleted next, so the data must be on the disk before the name is. */
    if (fdatasync(fd) != 0 && errno != EINVAL)
        return false;
    if (!output->is_linked) {
        char link[64];
        snprintf(link, sizeof link, OPEN_FILES "/%d", fd);
        /* Only an old file calls for a second name, which a kill just then would leave behind. */
        if (linkat(AT_FDCWD, link, AT_FDCWD, output->target, AT_SYMLINK_FOLLOW) == 0)
            return true;
        if (linkat(AT_FDCWD, link, AT_FDCWD, output->beside, AT_SYMLINK_FOLLOW) != 0)
            return false;
    }
    output->is_linked = rename(output->beside, output->target) != 0;
    return !output->is_linked;
}

bool output_flush(Output *output, Error *error)
{
    if (fflush(output->stream) == 0 && !ferror(output->stream))
        return true;
    if (output->failure)
        errno = output->failure;
    return error_errno(error, "cannot write %s", output->name);
}

bool output_commit(Output *output, Error *error)
{
    return output_flush(output, error) && (!output->target || replace_target(output) ||
                                           error_errno(error, "cannot write %s", output->name));
}

void output_close(Output *output)
{
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    if (output->stream && !output->is_stdout)
        close(output->fd);
    if (output->is_linked)
        unlink(output->beside);
    free(output->target);
    free(output->beside);
    *output = (Output){0};
}
