/* Opens the file or pipe that holds summaries. */
#pragma once

#include "common/file.h"

typedef struct {
    const char *name; /* for messages */
    int fd;
    off_t offset; /* where its bytes begin; FILE_STREAM if they can be read only once */
} SummaryFile;

/* "-" is stdin. `path` must outlive the file. From the first pipe on, Ctrl-C is deferred, so that
 * the stage before can finish its summary. */
MUST_CHECK bool summary_file_open(SummaryFile *file, const char *path, Error *error);
/* Copies a stream to its end into the temporary file `spool`, at `*size`, which it advances. */
MUST_CHECK bool summary_file_spool(const SummaryFile *file, int spool, off_t *size, Error *error);
/* Safe on a zeroed SummaryFile. */
void summary_file_close(SummaryFile *file);
