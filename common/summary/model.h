/* What a summary holds. docs/summary-format.md says how it is written down.
 * Cells and windows are views: whoever hands one out says how long it lasts. */
#pragma once

#include "common/histogram.h"

enum {
    SUMMARY_VERSION = 1,
    LABEL_SIZE_LIMIT = 4096,
    LABEL_COUNT_LIMIT = 1000000,
    CODE_SIZE_LIMIT = 128,
    MESSAGE_SIZE_LIMIT = 256,
    KEY_COUNT_LIMIT = 1024,
};

/* Instants are microseconds since 1970, from 0 up to this: the end of the year 9999. */
#define INSTANT_LIMIT_US INT64_C(253402300800000000)
/* The start of the window of samples stamped 0. It comes before all others. */
#define WINDOW_UNDATED INT64_C(-1)

/* From the first start to the last end. */
typedef struct {
    int64_t first_start_us;
    int64_t last_end_us;
} Span;

/* The span of no dated samples; joining it to another changes nothing. */
#define SPAN_EMPTY ((Span){INT64_MAX, INT64_MIN})

static inline bool span_is_empty(Span span)
{
    return span.first_start_us > span.last_end_us;
}

static inline Span span_join(Span a, Span b)
{
    return (Span){MIN(a.first_start_us, b.first_start_us), MAX(a.last_end_us, b.last_end_us)};
}

/* The times of some samples. All zero when there are none. */
typedef struct {
    uint64_t count;
    uint64_t batched; /* those of `count` that came as sums (SampleCount), and so are in `sum_us`
                         but not in the minimum, maximum or histogram */
    uint64_t sum_us;
    uint64_t min_us, max_us; /* exact, where the histogram may be rounded */
    Text histogram;          /* packed */
} Times;

typedef struct {
    Text code;
    Text message; /* always empty among response codes */
    uint64_t count;
} KeyCount;

/* The first KEY_COUNT_LIMIT keys in byte order of (code, message), and a count of the rest. */
typedef struct {
    const KeyCount *items;
    size_t count;
    uint64_t other;
} KeyCounts;

typedef enum {
    TOTAL_BYTES,
    TOTAL_SENT_BYTES,
    TOTAL_LATENCY_US,
    TOTAL_CONNECT_US,
    TOTAL_KINDS
} TotalKind;

typedef struct {
    uint64_t sum;
    uint64_t samples; /* how many had the value */
} Total;

/* The samples of one label in one window; its transaction rows have a cell of their own. */
typedef struct {
    Text label;
    bool is_transaction;
    Span span; /* empty in the undated window */
    Times succeeded, failed;
    KeyCounts codes;    /* of all samples; the code is empty where the input had none */
    KeyCounts failures; /* of the failed ones */
    Total totals[TOTAL_KINDS];
} Cell;

typedef struct {
    int64_t start_us;  /* a multiple of the interval, or WINDOW_UNDATED */
    const Cell *cells; /* at least one; by label bytewise, requests before transactions */
    size_t cell_count;
    Times start_delay; /* of the rows that had waitUs */
} Window;

/* One load generator. It owns its memory: see workers.h. */
typedef struct {
    Buffer host; /* empty if unknown */
    uint64_t samples, failures;
    uint64_t checksum; /* of its labels and times in any order, to tell copies of one log */
    Span span;
    Buffer thread_runs, earliest_starts; /* packed: read them with a ThreadCursor */
} Worker;

typedef LIST(Worker) WorkerList;

typedef enum {
    METRIC_ELAPSED,
    METRIC_LATENCY,
    METRIC_CONNECT,
    METRIC_SERVICE,
    METRIC_WAIT,
    METRIC_KINDS
} Metric;

/* Null from METRIC_KINDS on, as an option's choices need. */
const char *metric_name(size_t metric);

typedef struct {
    int64_t interval_us; /* the length of a window: whole milliseconds */
    Metric metric;
    WorkerList workers; /* in the order of workers_sort */
    bool is_peak_only;  /* the dated windows are those of a peak period; the undated one is whole */
} SummaryHeader;

typedef enum {
    SKIP_BAD_QUOTE,
    SKIP_BAD_TIME,
    SKIP_BAD_VALUE,
    SKIP_CUT_OFF,
    SKIP_EMPTY_TRANSACTION,
    SKIP_FIELD_COUNT,
    SKIP_OTHER, /* causes that only a later release knows */
    SKIP_CAUSES,
} SkipCause;

/* Its key in a summary and in JSON: "bad_quote". */
const char *skip_cause_name(SkipCause cause);

typedef struct {
    uint64_t skipped[SKIP_CAUSES]; /* rows */
    bool is_incomplete;
} SummaryTrailer;

void summary_trailer_add(SummaryTrailer *sum, const SummaryTrailer *more);

/* As text_compare. Most codes have three digits, and those are compared without a call. */
static inline int code_compare(Text a, Text b)
{
    if (a.size != 3 || b.size != 3)
        return text_compare(a, b);
    const uint8_t *x = (const uint8_t *)a.data, *y = (const uint8_t *)b.data;
    return (x[0] << 16 | x[1] << 8 | x[2]) - (y[0] << 16 | y[1] << 8 | y[2]);
}

static inline int key_count_compare(const KeyCount *a, const KeyCount *b)
{
    const int order = code_compare(a->code, b->code);
    return order ? order : text_compare(a->message, b->message);
}

static inline int cell_compare(const Cell *a, const Cell *b)
{
    const int order = text_compare(a->label, b->label);
    return order ? order : COMPARE(a->is_transaction, b->is_transaction);
}

static inline uint64_t cell_samples(const Cell *cell)
{
    return add_saturating(cell->succeeded.count, cell->failed.count);
}

/* With all that it points to. */
void cell_copy(Cell *copy, const Cell *cell, Arena *arena);

uint64_t window_samples(const Window *window);

/* The start of the window that holds a dated instant. */
static inline int64_t window_start_of(int64_t instant_us, int64_t interval_us)
{
    return instant_us - instant_us % interval_us;
}

static inline bool window_covers(int64_t start_us, int64_t interval_us, int64_t instant_us)
{
    return (uint64_t)instant_us - (uint64_t)start_us < (uint64_t)interval_us;
}
