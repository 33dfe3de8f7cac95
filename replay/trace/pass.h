/* One reading of the traces from start to end: in order, from --from on, with long gaps shortened,
 * and without the other shards. Shards agree on all times, since they part only at the end. */
#pragma once

#include "replay/trace/merge.h"
#include "replay/trace/order.h"

typedef struct {
    const TraceSettings *settings;
    Tally *tally;
    Merge *merge;
    Order order;
    bool is_read; /* all is in the window */
    bool has_origin;
    int64_t origin_ns;   /* the recorded time at which the replay begins */
    int64_t recorded_ns; /* of the last request */
    /* Of all shards together, in the time of the replay: */
    uint64_t count;
    int64_t first_ns, last_ns;
    uint64_t userless_count;
} Pass;

/* Close it even on failure. */
MUST_CHECK bool pass_open(Pass *pass, const TraceSettings *settings, Tally *tally, Error *error);
/* The request lasts until the next call. */
MUST_CHECK bool pass_next(Pass *pass, Request *request, bool *has_request, Error *error);
/* Safe on a closed Pass. */
void pass_close(Pass *pass);
