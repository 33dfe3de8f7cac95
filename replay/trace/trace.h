/* The requests of one or more trace files, as one stream in order of time. A Trace is used by one
 * thread at a time, and may block: ts-replay reads it ahead on a thread of its own. */
#pragma once

#include "common/input/input.h"
#include "replay/request.h"

typedef struct {
    /* Filled by trace_options, which work as flags and as keys of a plan's generator. */
    InputSettings input;
    bool allows_writes;

    /* Filled by the plan. */
    StringList paths;    /* none is stdin */
    uint64_t seed;       /* --seed */
    double speed;        /* --speed, which the caller applies; 0 if the times will be ignored */
    int64_t duration_us; /* --duration of the run, after `speed`, which the caller enforces; or 0 */
    bool has_effects;    /* false if the loaders only sleep or count, so that writes are harmless */
    bool should_repeat;  /* without --loop, start again at the end: the caller will stop */
} TraceSettings;

extern const Option trace_options[];
extern const TraceSettings trace_defaults;

/* What was read and will not be replayed. */
typedef struct {
    uint64_t filtered;
    uint64_t malformed;
} TraceSkips;

typedef struct Trace Trace;

/* `settings` must outlive the Trace. */
MUST_CHECK bool trace_open(Trace **trace, const TraceSettings *settings, Error *error);
/* The next request, valid until the next call; null after the last. Its time starts at 0 or later
 * and falls only for a straggler. A trace that ends with nothing to replay is an error. */
MUST_CHECK bool trace_next(Trace *trace, const Request **request, Error *error);
TraceSkips trace_skips(const Trace *trace);
/* Prints, for the closing account, what was skipped and why. */
void trace_print_notes(const Trace *trace);
void trace_close(Trace *trace);
