#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/memory.h"

ssize_t file_read(int fd, void *buffer, size_t size, off_t offset)
{
    size_t done = 0;
    while (done < size) {
        char *at = (char *)buffer + done;
        const ssize_t got = offset == FILE_STREAM
                                ? read(fd, at, size - done)
                                : pread(fd, at, size - done, offset + (off_t)done);
        if (got == 0)
            break;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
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
        else if (errno != EINTR)
            return false;
    }
    return true;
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
