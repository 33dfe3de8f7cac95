#include "replay/result/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "common/file.h"
#include "replay/thread.h"

enum { PACKED_SIZE = 128 * 1024, GZIP_WINDOW_BITS = 15 + 16 };

struct Sink {
    int fd;
    const char *name;
    bool compresses;
    z_stream deflater;
    Handoff handoff;
    pthread_t thread;
    atomic_bool has_failed;
    Error error;
};

static bool write_all(Sink *sink, Text bytes)
{
    return file_write(sink->fd, bytes, FILE_STREAM) ||
           error_errno(&sink->error, "cannot write to %s", sink->name);
}

static bool write_compressed(Sink *sink, Text bytes, int flush)
{
    char packed[PACKED_SIZE];
    z_stream *deflater = &sink->deflater;
    deflater->next_in = (Bytef *)bytes.data;
    deflater->avail_in = (uInt)bytes.size;
    do {
        deflater->next_out = (Bytef *)packed;
        deflater->avail_out = sizeof packed;
        deflate(deflater, flush);
        if (!write_all(sink, (Text){packed, sizeof packed - deflater->avail_out}))
            return false;
    } while (!deflater->avail_out);
    return true;
}

static void *write_blocks(void *argument)
{
    Sink *sink = argument;
    Buffer block = {0};
    bool is_written = true;
    /* Each block is flushed, so that all its rows can be salvaged if the run is killed. */
    while (is_written && handoff_take(&sink->handoff, &block, true) == HANDOFF_DONE)
        is_written = sink->compresses ? write_compressed(sink, buffer_text(&block), Z_SYNC_FLUSH)
                                      : write_all(sink, buffer_text(&block));
    if (is_written && sink->compresses)
        is_written = write_compressed(sink, TEXT(""), Z_FINISH);
    sink->has_failed = !is_written;
    handoff_close(&sink->handoff);
    buffer_free(&block);
    return NULL;
}

static bool open_file(const char *path, bool overwrites, int *fd, Error *error)
{
    struct stat status;
    const bool is_stream =
        stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
    const int how = is_stream ? 0 : O_CREAT | (overwrites ? O_TRUNC : O_EXCL);
    *fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | how, 0666);
    if (*fd < 0 && errno == EEXIST)
        return error_set(error, "%s exists; use --force to overwrite it", path);
    return *fd >= 0 || error_errno(error, "cannot write to %s", path);
}

static void release(Sink *sink)
{
    if (sink->compresses)
        deflateEnd(&sink->deflater);
    handoff_free(&sink->handoff);
    free(sink);
}

/* Plain text under such a name would fill the disk, and then baffle the tool for that name. */
static bool check_extension(const char *path, const char *extension, Error *error)
{
    static const char *const unwritten[] = {".zst", ".xz", ".bz2", ".zip"};
    for (size_t i = 0; extension && i < COUNT_OF(unwritten); i++) {
        if (strcmp(extension, unwritten[i]) == 0)
            return error_usage(
                error, "%s: only .gz is compressed; use that, or pipe the results to a compressor",
                path);
    }
    return true;
}

bool sink_open(Sink **sink, const char *path, bool overwrites, Error *error)
{
    const bool is_file = path && strcmp(path, "-") != 0;
    int fd = STDOUT_FILENO;
    const char *extension = is_file ? strrchr(path, '.') : NULL;
    if (!check_extension(path, extension, error) ||
        (is_file && !open_file(path, overwrites, &fd, error)))
        return false;
    file_widen_pipe(fd);
    Sink *made = NEW(Sink);
    made->fd = fd;
    made->name = is_file ? path : "standard output";
    made->compresses = extension && strcmp(extension, ".gz") == 0;
    if (made->compresses && deflateInit2(&made->deflater, Z_BEST_SPEED, Z_DEFLATED,
                                         GZIP_WINDOW_BITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    handoff_init(&made->handoff);
    if (thread_start(&made->thread, write_blocks, made, error)) {
        *sink = made;
        return true;
    }
    if (is_file)
        close(fd);
    release(made);
    return false;
}

void sink_write(Sink *sink, Buffer *block, bool *has_waited)
{
    *has_waited = handoff_put(&sink->handoff, block, false) == HANDOFF_WOULD_WAIT;
    if (*has_waited)
        handoff_put(&sink->handoff, block, true);
    block->size = 0;
}

bool sink_has_failed(const Sink *sink)
{
    return sink->has_failed;
}

bool sink_close(Sink *sink, Error *error)
{
    handoff_close(&sink->handoff);
    pthread_join(sink->thread, NULL);
    bool is_written = !sink->has_failed;
    if (!is_written)
        *error = sink->error;
    if (sink->fd != STDOUT_FILENO && close(sink->fd) != 0 && is_written)
        is_written = error_errno(error, "cannot write to %s", sink->name);
    release(sink);
    return is_written;
}
