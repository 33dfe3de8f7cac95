/* One reading of the traces from start to end: in order, from --from on, with long gaps shortened,
 * and without the other shards. Shards agree on all times, since they part only at the end. */
#pragma once

#include "replay/trace/merge.h"

typedef struct {
    const TraceSettings *settings;
    Tally *tally;
    Merge *merge;
    Order order;
    bool is_filling; /* a pause has interrupted a batch */
    bool is_read;    /* all is in the window */
    bool has_origin;
    int64_t origin_ns;   /* the recorded time at which the replay begins */
    int64_t recorded_ns; /* of the last request */
    /* Of all shards together, in the time of the replay: */
    uint64_t count;
    int64_t first_ns, last_ns;
    uint64_t userless_count;
    /* On the real clock, or NEVER: */
    int64_t began_ns;     /* when the first request was yielded */
    int64_t dry_since_ns; /* when a pipe first paused after the window was last full */
} Pass;

/* Close it even on failure. */
MUST_CHECK bool pass_open(Pass *pass, const TraceSettings *settings, Tally *tally, Error *error);
/* Appends records until the block has `size` bytes or one of them is at `end_ns` or later, which is
 * TRACE_ENTRY, or until something else stops it. */
TraceStep pass_read(Pass *pass, Buffer *block, size_t size, int64_t end_ns, Error *error);
/* Safe on a closed Pass. */
void pass_close(Pass *pass);
