#include "replay/trace/spool.h"

#include <unistd.h>

#include "common/file.h"

#define READ_SIZE (32 * KIB)

bool spool_make_room(Spool *spool, Error *error)
{
    if (spool->newest.size < SPOOL_MEMORY)
        return true;
    if (!spool->has_file && !file_open_temporary(&spool->fd, error))
        return false;
    spool->has_file = true;
    if (!file_write(spool->fd, buffer_text(&spool->newest), (off_t)spool->file_size))
        return error_errno(error, "cannot keep the trace in a temporary file in %s (set TMPDIR)",
                           file_temporary_folder());
    spool->file_size += spool->newest.size;
    spool->newest.size = 0;
    return true;
}

/* Makes the cursor's block hold `size` bytes from its position on. */
static bool fetch(const Spool *spool, SpoolCursor *cursor, size_t size, Error *error)
{
    Buffer *block = &cursor->block;
    if (block->size - cursor->taken >= size)
        return true;
    size = (size_t)MIN(MAX(size, READ_SIZE), spool->file_size - cursor->position);
    block->size = cursor->taken = 0;
    if (file_read(spool->fd, buffer_reserve(block, size), size, (off_t)cursor->position) !=
        (ssize_t)size)
        return error_errno(error, "cannot read the trace back from its temporary file");
    block->size = size;
    return true;
}

bool spool_read(const Spool *spool, SpoolCursor *cursor, const RequestRecord **read, Error *error)
{
    const RequestRecord *record;
    if (cursor->position >= spool->file_size) {
        record = request_record_at(&spool->newest, (size_t)(cursor->position - spool->file_size));
    } else {
        if (!fetch(spool, cursor, sizeof *record, error) ||
            !fetch(spool, cursor, request_record_at(&cursor->block, cursor->taken)->frame.size,
                   error))
            return false;
        record = request_record_at(&cursor->block, cursor->taken);
        cursor->taken += record->frame.size;
    }
    cursor->position += record->frame.size;
    *read = record;
    return true;
}

void spool_free(Spool *spool)
{
    if (spool->has_file)
        close(spool->fd);
    buffer_free(&spool->newest);
    *spool = (Spool){0};
}
