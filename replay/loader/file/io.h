/* The system calls of the file loader's requests, and the memory that they read into and write
 * from. */
#pragma once

#include "common/random.h"
#include "replay/loader/file/extent.h"
#include "replay/loader/file/volume.h"
#include "replay/loader/loader.h"

/* A longer request takes several calls, so that no trace sizes a buffer beyond this. */
#define IO_LONGEST_CALL (8 * MIB)

/* Zeroed, with `random` seeded. Free the buffer afterwards. */
typedef struct {
    char *buffer; /* for reads */
    size_t buffer_size;
    Random random;
} IoSlot;

/* Bytes to write from, which a disk cannot compress; for free(). */
char *io_new_noise(Random *random);
/* Counts the bytes in the job's result. Leaves the cause of a failure in errno. */
MUST_CHECK bool io_perform(const Volume *volume, IoSlot *slot, const char *noise, Job *job,
                           Extent extent);
/* Reads only from the page cache. A miss starts the I/O, which io_perform then waits for. */
bool io_read_cached(const Volume *volume, IoSlot *slot, Job *job, Extent extent);
