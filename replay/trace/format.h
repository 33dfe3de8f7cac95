/* What a trace format implements. A format is told by the first bytes of its file. */
#pragma once

#include "replay/trace/trace.h"

typedef enum {
    TRACE_REQUEST,
    TRACE_MALFORMED, /* one entry was passed over; the error has its file, line and cause */
    TRACE_END,
    TRACE_FAILED,
} TraceStep;

typedef struct {
    const char *name;
    bool (*recognises)(Text head);
    bool (*open)(Input *input, const TraceSettings *settings, void **state, Error *error);
    /* Fills a zeroed request, whose texts last until the next call. */
    TraceStep (*next)(void *state, Request *request, Error *error);
    void (*close)(void *state);
} TraceFormat;

extern const TraceFormat native_format;
