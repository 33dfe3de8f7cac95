/* The requests of one or more trace files, as one stream in order of time. A Trace is used by one
 * thread at a time, and may block: ts-replay reads it ahead on a thread of its own.
 *
 *   format -> screen -> merge of all files -> order and spread -> pace -> shard -> loop
 */
#pragma once

#include <stdio.h>

#include "replay/request.h"
#include "replay/trace/settings.h"

/* What was read and will not be replayed. However often the trace loops, it counts once. */
typedef struct {
    uint64_t filtered;
    uint64_t malformed;
} TraceSkips;

typedef struct Trace Trace;

/* `settings` must outlive the Trace. A failure leaves `*trace` null. */
MUST_CHECK bool trace_open(Trace **trace, const TraceSettings *settings, Error *error);
/* The next request, valid until the next call; null after the last. Its time starts at 0 or later
 * and never falls. It has a label in UTF-8; its path, if any, begins with a slash and is printable
 * ASCII without spaces; its method and headers are well-formed. A trace that ends with nothing to
 * replay is an error. */
MUST_CHECK bool trace_next(Trace *trace, const Request **request, Error *error);
TraceSkips trace_skips(const Trace *trace);
/* Prints, for the closing account, what was skipped and why. */
void trace_print_notes(const Trace *trace);
void trace_close(Trace *trace);

/* Reads the trace as a replay would, and describes it on `out`. A limit of 0 is none. */
MUST_CHECK bool trace_dry_run(const TraceSettings *settings, uint64_t request_limit, FILE *out,
                              Error *error);

typedef struct Tally Tally;
const Tally *trace_tally(const Trace *trace);
