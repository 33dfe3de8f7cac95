/* Where the raw results go: stdout, or a file that is written in place, since the rows of a run
 * that broke off have value. A thread compresses and writes them. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"

typedef struct Sink Sink;

/* A null `path` or "-" is stdout. */
MUST_CHECK bool sink_open(Sink **sink, const char *path, bool overwrites, Error *error);
/* Exchanges the block for an empty one. Waits if the reader is far behind, and says so. */
void sink_write(Sink *sink, Buffer *block, bool *has_waited);
/* After a failure, blocks are discarded, and sink_close has the cause. */
bool sink_has_failed(const Sink *sink);
MUST_CHECK bool sink_close(Sink *sink, Error *error);
