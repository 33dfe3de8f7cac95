/* Keeps request records for later: the first few megabytes in memory, and the rest in a temporary
 * file. All adding comes before any reading. A zeroed Spool is empty. */
#pragma once

#include "common/error.h"
#include "replay/record.h"

#define SPOOL_MEMORY (4 * MIB)

typedef struct {
    Buffer newest; /* what follows the file's bytes */
    uint64_t file_size;
    int fd;
    bool has_file;
} Spool;

/* Reads the requests between two values of spool_size. */
typedef struct {
    uint64_t position, end;
    Buffer block; /* from the file */
    size_t taken;
} SpoolCursor;

static inline uint64_t spool_size(const Spool *spool)
{
    return spool->file_size + spool->newest.size;
}

/* To be called before whole records are appended to `newest`. */
MUST_CHECK bool spool_make_room(Spool *spool, Error *error);
/* The cursor must not be at its end. The record lasts until the cursor's next read. */
MUST_CHECK bool spool_read(const Spool *spool, SpoolCursor *cursor, const RequestRecord **read,
                           Error *error);
void spool_free(Spool *spool);
