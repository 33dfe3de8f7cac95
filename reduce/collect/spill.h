/* A temporary file for what does not fit in memory. Zeroed, it is not yet opened. */
#pragma once

#include "common/error.h"
#include "common/text.h"

typedef struct {
    bool is_open;
    int fd;
    uint64_t size;
} SpillFile;

MUST_CHECK bool spill_write(SpillFile *spill, Text bytes, uint64_t *offset, Error *error);
/* From any thread. Sets `*bytes`, for free(), also when it fails. */
MUST_CHECK bool spill_read(const SpillFile *spill, uint64_t offset, size_t size, char **bytes,
                           Error *error);
void spill_close(SpillFile *spill);
