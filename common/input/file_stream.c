#include "common/input/file_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"

typedef struct {
    Stream stream;
    InputRange range; /* only `fd` is set if the file has no size */
    bool owns_fd;
} FileStream;

static bool produce_sized(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    const InputRange range = ((FileStream *)stream)->range;
    const uint64_t offset = range.start + stream->produced;
    *size = (size_t)MIN(capacity, range.end - offset);
    const ssize_t got = file_read(range.fd, buffer, *size, (off_t)offset);
    if (got < 0)
        return error_errno(error, "%s: cannot read", stream->name);
    if ((size_t)got < *size)
        return error_set(error, "%s: the file shrank while it was being read", stream->name);
    stream->origin->file_position = offset + *size;
    stream->has_ended = offset + *size == range.end;
    return true;
}

static bool produce_piped(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    const int fd = ((FileStream *)stream)->range.fd;
    const ssize_t got = file_read_some(fd, buffer, capacity, FILE_STREAM);
    if (got < 0)
        return error_errno(error, "%s: cannot read", stream->name);
    *size = (size_t)got;
    stream->origin->file_position += *size;
    stream->has_ended = got == 0;
    return true;
}

static bool await_piped(const Stream *stream, int patience_ms)
{
    struct pollfd readable = {.fd = ((const FileStream *)stream)->range.fd, .events = POLLIN};
    return poll(&readable, 1, patience_ms) > 0;
}

static bool locate(const Stream *stream, InputRange *range)
{
    *range = ((const FileStream *)stream)->range;
    return true;
}

static void release(Stream *stream)
{
    const FileStream *file = (FileStream *)stream;
    if (file->owns_fd)
        close(file->range.fd);
}

static const StreamOps sized_ops = {.produce = produce_sized, .locate = locate, .release = release};
static const StreamOps piped_ops = {
    .produce = produce_piped, .await = await_piped, .release = release};

static void choose_reading(FileStream *file, const struct stat *status)
{
    /* The shell may hand over a file of which some has been read. */
    const off_t start = file->owns_fd ? 0 : lseek(file->range.fd, 0, SEEK_CUR);
    if (S_ISREG(status->st_mode) && start >= 0 && start < status->st_size) {
        file->stream.ops = &sized_ops;
        file->range.start = (uint64_t)start;
        file->range.end = (uint64_t)status->st_size;
    }
    file->stream.origin->is_piped = !S_ISREG(status->st_mode) && !S_ISBLK(status->st_mode);
    if (S_ISFIFO(status->st_mode))
        file_widen_pipe(file->range.fd);
}

bool file_stream_open(Stream **stream, const InputFile *file, StreamOrigin *origin, Error *error)
{
    const bool is_stdin = input_is_stdin(file->path);
    const char *name = is_stdin ? "standard input" : file->path;
    const int fd = is_stdin ? STDIN_FILENO : open(file->path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return error_errno(error, "%s: cannot open", name);

    FileStream *opened = NEW(FileStream);
    opened->stream =
        (Stream){.ops = &piped_ops, .origin = origin, .name = name, .is_member = file->is_member};
    opened->range.fd = fd;
    opened->owns_fd = !is_stdin;
    struct stat status;
    if (fstat(fd, &status) != 0) {
        error_format_errno(error, "%s: cannot read", name);
        stream_close(&opened->stream);
        return false;
    }
    choose_reading(opened, &status);
    *stream = &opened->stream;
    return true;
}

Stream *file_stream_part(const Stream *whole, InputRange range)
{
    FileStream *part = NEW(FileStream);
    part->stream = (Stream){.ops = &sized_ops, .origin = whole->origin, .name = whole->name};
    part->range = range;
    return &part->stream;
}
