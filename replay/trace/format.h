/* What a trace format implements. A format is told by the first bytes of its file. It reports what
 * was recorded; checking that, and making it safe, is the screen's job. */
#pragma once

#include "replay/trace/tally.h"

typedef enum {
    STAMP_RELATIVE, /* from the start of the trace */
    STAMP_EXACT,    /* since 1970 */
    STAMP_SECOND,   /* likewise, but only the second is known */
} StampKind;

/* The year 2223, which leaves room to add an offset. */
#define LATEST_STAMP_NS (8 * LONGEST_NS)

typedef struct {
    Request request; /* its path may be a whole URL, and its headers are empty */
    StampKind stamp_kind;
    Fate fate;           /* if the format knows that it is not to be replayed */
    bool lacks_method;   /* it was an HTTP request, but of an unknown kind */
    Text origin;         /* the host, file or volume that it went to, unless a URL has that */
    const Text *headers; /* names and values in turn */
    size_t header_count; /* of pairs */
    uint64_t line;
} TraceEntry;

typedef enum {
    TRACE_ENTRY,
    TRACE_MALFORMED, /* the entry has its line, and the error has the cause */
    TRACE_PAUSE,     /* a pipe has no more for now; ask again */
    TRACE_END,
    TRACE_FAILED, /* if the entry has a line, the error has only the cause */
} TraceStep;

#define TRACE_HEAD_SIZE (64 * KIB)
/* The longest that a format which can be followed waits for a pipe without a TRACE_PAUSE. */
enum { PIPE_PATIENCE_MS = 50 };
/* A live run waits no longer for a pipe to fill a head, or the window that sorts. */
#define SLOW_PIPE_NS (200 * NS_PER_MS)

typedef struct {
    Text bytes;
    bool is_whole_file;
} TraceHead;

typedef struct {
    size_t state_size;
    bool is_nearly_ordered; /* so that a small window sorts it */
    bool can_be_followed;   /* its first lines tell it, and `next` pauses with a pipe */
    /* May fill in the zeroed `state`, but must not allocate. */
    bool (*recognise)(void *state, TraceHead head, const TraceSettings *settings);
    bool (*open)(void *state, Input *input, Error *error);
    /* Fills a zeroed entry, whose texts last until the next call. */
    TraceStep (*next)(void *state, TraceEntry *entry, Error *error);
    /* Follows `open`, even one that failed. */
    void (*close)(void *state);
} TraceFormat;

extern const TraceFormat access_log_format, fio_format, har_format, jtl_csv_format, jtl_xml_format,
    msr_format, native_format;

/* Finds the format of an Input without taking any of it, and makes its state, for free(). Both are
 * null if it is no trace. */
MUST_CHECK bool trace_format_find(Input *input, const TraceSettings *settings,
                                  const TraceFormat **format, void **state, Error *error);

/* For `return trace_malformed(error, "the %s is empty", name)`. */
#define trace_malformed(error, ...) \
    (error_format(error, STATUS_FAILED, __VA_ARGS__), TRACE_MALFORMED)
/* The arguments of "%.*s", for enough of a field to recognise it. */
#define SHOWN(field) TEXT_ARGS(text_head(field, 60))
