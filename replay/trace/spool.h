/* Keeps requests to be read later: the first few megabytes in memory, and the rest in a temporary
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

/* `tag` comes back with the request. */
MUST_CHECK bool spool_add(Spool *spool, const Request *request, uint8_t tag, Error *error);
/* The cursor must not be at its end. The request lasts until the cursor's next read. */
MUST_CHECK bool spool_read(const Spool *spool, SpoolCursor *cursor, Request *request, uint8_t *tag,
                           Error *error);
void spool_free(Spool *spool);
