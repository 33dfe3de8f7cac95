#include "replay/loader/file/io.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

#include "common/file.h"

/* The alignment of buffers, for O_DIRECT. */
#define PAGE (4 * KIB)

static void *new_pages(size_t size)
{
    void *pages;
    if (posix_memalign(&pages, PAGE, size) != 0)
        memory_exhausted();
    return pages;
}

char *io_new_noise(Random *random)
{
    uint64_t *words = new_pages(IO_LONGEST_CALL);
    for (size_t i = 0; i < IO_LONGEST_CALL / sizeof *words; i++)
        words[i] = random_next(random);
    return (char *)words;
}

static char *buffer_of(IoSlot *slot, size_t size)
{
    if (slot->buffer_size < size) {
        free(slot->buffer);
        slot->buffer = new_pages(size);
        slot->buffer_size = size;
    }
    return slot->buffer;
}

static bool read_piece(int fd, IoSlot *slot, size_t size, off_t offset)
{
    const ssize_t count = file_read(fd, buffer_of(slot, size), size, offset);
    if (count >= 0 && (size_t)count < size)
        errno = ENODATA; /* the file has shrunk */
    return (size_t)count == size;
}

static Text noise_piece(const char *noise, IoSlot *slot, size_t size)
{
    const size_t start = PAGE * random_below(&slot->random, (IO_LONGEST_CALL - size) / PAGE + 1);
    return (Text){noise + start, size};
}

bool io_perform(const Volume *volume, IoSlot *slot, const char *noise, Job *job, Extent extent)
{
    const Operation operation = job->request.operation;
    if (operation == OPERATION_SYNC)
        return fsync(volume->fd) == 0;
    if (operation == OPERATION_DATASYNC)
        return fdatasync(volume->fd) == 0;
    if (operation == OPERATION_TRIM)
        return !extent.length || volume_trim(volume, extent.offset, extent.length);
    const bool writes = operation == OPERATION_WRITE;
    uint64_t *done = writes ? &job->result.sent_bytes : &job->result.received_bytes;
    for (size_t size; (size = MIN(extent.length - *done, IO_LONGEST_CALL)); *done += size) {
        const off_t offset = (off_t)(extent.offset + *done);
        if (!(writes ? file_write(volume->fd, noise_piece(noise, slot, size), offset)
                     : read_piece(volume->fd, slot, size, offset)))
            return false;
    }
    return true;
}

bool io_read_cached(const Volume *volume, IoSlot *slot, Job *job, Extent extent)
{
    const struct iovec buffer = {buffer_of(slot, extent.length), extent.length};
    const ssize_t count = preadv2(volume->fd, &buffer, 1, (off_t)extent.offset, RWF_NOWAIT);
    /* Some file systems refuse the flag. */
    job->has_begun = count >= 0 || errno == EAGAIN;
    if (count != (ssize_t)extent.length)
        return false;
    job->result.received_bytes = extent.length;
    return true;
}
