/* Bytes read, their rate and the time left, on a terminal's status line. A job that is done within
 * half a second shows nothing. A zeroed Progress is silent, which suits a stage that reads a pipe:
 * the stage before it may be using the line. */
#pragma once

#include <stdatomic.h>

#include "common/base.h"

typedef struct {
    bool is_shown;
    uint64_t total_bytes; /* 0 if unknown */
    int64_t start_us;
    atomic_uint_fast64_t done_bytes;
    atomic_int_fast64_t next_draw_us;
} Progress;

void progress_start(Progress *progress, uint64_t total_bytes);
/* From any thread, once a block: on a terminal it costs a look at the clock, elsewhere nothing. */
void progress_add(Progress *progress, uint64_t bytes);
/* Erases the line. Call it once the threads are done, and before writing the result. */
void progress_finish(Progress *progress);

typedef struct {
    char text[96];
} ProgressText;

/* "1.2 of 4.8 GB (25%), 600.0 MB/s, 0:06 left" */
ProgressText progress_describe(uint64_t done_bytes, uint64_t total_bytes, int64_t elapsed_us);
