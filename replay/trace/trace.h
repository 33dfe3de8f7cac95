/* The requests of one or more trace files, as one stream in order of time. A Trace is used by one
 * thread at a time, and may block: ts-replay reads it ahead on a thread of its own.
 *
 *   format -> screen -> merge of all files -> order and spread -> pace -> shard -> loop
 */
#pragma once

#include <stdio.h>

#include "replay/record.h"
#include "replay/trace/settings.h"

/* What was read and will not be replayed. However often the trace loops, it counts once. */
typedef struct {
    uint64_t filtered;
    uint64_t malformed;
} TraceSkips;

typedef struct Trace Trace;

/* `settings` must outlive the Trace. A failure leaves `*trace` null. */
MUST_CHECK bool trace_open(Trace **trace, const TraceSettings *settings, Error *error);
/* Replaces the block's contents with the next request records: about `size` bytes of them, or
 * fewer or none if a pipe has paused. They stand even after a failure. A trace that ends with
 * nothing to replay is an error.
 *
 * Times start at 0 or later and never fall. A request has a label in UTF-8; its path, if any,
 * begins with a slash and is printable ASCII without spaces; its method and headers are
 * well-formed. */
MUST_CHECK bool trace_read(Trace *trace, Buffer *block, size_t size, Error *error);
bool trace_has_ended(const Trace *trace);
/* Whether any of it comes from a pipe. */
bool trace_is_piped(const Trace *trace);
TraceSkips trace_skips(const Trace *trace);
/* Prints, for the closing account, what was skipped and why. */
void trace_print_notes(const Trace *trace);
void trace_close(Trace *trace);

/* Reads the trace as a replay would, and describes it on `out`. A limit of 0 is none. */
MUST_CHECK bool trace_dry_run(const TraceSettings *settings, uint64_t request_limit, FILE *out,
                              Error *error);

typedef struct Tally Tally;
const Tally *trace_tally(const Trace *trace);
