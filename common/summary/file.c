#include "common/summary/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/interrupt.h"
#include "common/memory.h"
#include "common/summary/signature.h"

bool summary_file_open(SummaryFile *file, const char *path, Error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    struct stat status;
    *file = (SummaryFile){
        .name = is_stdin ? "standard input" : path,
        .fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC),
    };
    if (file->fd < 0 || fstat(file->fd, &status) != 0)
        return error_errno(error, "%s", file->name);
    if (S_ISDIR(status.st_mode))
        return error_set(error,
                         "%s: this is a directory; name the summaries in it, or for results run: "
                         "ts-reduce %s | %s",
                         file->name, file->name, program_invocation_short_name);
    if (isatty(file->fd))
        return error_usage(error, "no input: name a summary, or pipe one in from ts-reduce");
    file->offset = S_ISREG(status.st_mode) ? lseek(file->fd, 0, SEEK_CUR) : FILE_STREAM;
    if (file->offset == FILE_STREAM) {
        interrupt_defer();
        file_widen_pipe(file->fd);
    }
    return true;
}

static bool copy_blocks(const SummaryFile *file, char *block, size_t capacity, int spool,
                        off_t *size, Error *error)
{
    for (bool is_first = true;; is_first = false) {
        const ssize_t got = file_read(file->fd, block, capacity, FILE_STREAM);
        if (got < 0)
            return error_errno(error, "%s", file->name);
        const Text bytes = {block, (size_t)got};
        /* Raw results piped in by mistake must not fill the disk first. */
        if (is_first && !is_summary(bytes))
            return refuse_non_summary(file->name, bytes, error);
        if (!file_write(spool, bytes, *size))
            return error_errno(error, "cannot write a temporary file in %s (set TMPDIR to move it)",
                               file_temporary_folder());
        *size += got;
        if (bytes.size < capacity)
            return true;
    }
}

bool summary_file_spool(const SummaryFile *file, int spool, off_t *size, Error *error)
{
    const size_t capacity = 64 * KIB;
    char *block = memory_resize(NULL, capacity, 1);
    const bool is_done = copy_blocks(file, block, capacity, spool, size, error);
    free(block);
    return is_done;
}

void summary_file_close(SummaryFile *file)
{
    if (file->fd > STDIN_FILENO)
        close(file->fd);
    *file = (SummaryFile){0};
}
