/* One row of results, whatever format it came in. Every reader hands over a row's fields as texts
 * under JMeter's column names, and the rules here give them their meaning. */
#pragma once

#include "common/jtl/fields.h"
#include "common/summary/model.h"
#include "common/timestamp.h"
#include "reduce/number.h"

typedef enum {
    /* The first four are the totals of a cell, in their order. */
    VALUE_BYTES = TOTAL_BYTES,
    VALUE_SENT_BYTES = TOTAL_SENT_BYTES,
    VALUE_LATENCY_US = TOTAL_LATENCY_US,
    VALUE_CONNECT_US = TOTAL_CONNECT_US,
    VALUE_ELAPSED_US,
    VALUE_WAIT_US,
    VALUE_IDLE_US,
    VALUE_THREADS,
    VALUE_KINDS,
} ValueKind;

#define VALUE_BIT(kind) (UINT32_C(1) << (kind))

/* How one input's numbers are to be read. */
typedef struct {
    uint32_t unit_ns[VALUE_KINDS]; /* of the times; NS_PER_US leaves a number as it is */
    bool stamp_is_us;              /* else the timestamp options and its size decide */
    bool stamps_began_in_ms;       /* so a longer one is two that ran together */
    bool point_may_group;          /* 1.234 may mean 1234 */
    bool stamp_is_end;
    bool thread_is_group;    /* the thread's name has no number of its own to drop */
    bool threads_come_apart; /* in rows of their own, not with each sample */
} SampleRules;

/* JMeter's. */
SampleRules sample_rules_default(bool stamp_is_end);
JtlColumn value_column(ValueKind kind);
/* IdleTime matters only for finding a start from an end. */
bool value_is_read(const SampleRules *rules, ValueKind kind);

typedef struct {
    int64_t stamp_us; /* 0 if undated */
    uint64_t values[VALUE_KINDS];
    uint32_t present; /* VALUE_BITs; the other values are 0 */
    uint64_t count, failures;
    bool is_transaction;
} Sample;

/* Why a row does not count. */
typedef struct {
    SkipCause cause;
    bool is_fatal;   /* the whole input cannot be trusted, or is past a limit */
    bool may_be_cut; /* though fatal, it is what cutting a good row short could cause */
    Error error;
} RowFault;

#define row_skip(fault, why, ...) \
    ((fault)->cause = (why), (fault)->is_fatal = false, error_set(&(fault)->error, __VA_ARGS__))
#define row_fatal(fault, ...) \
    ((fault)->is_fatal = true, (fault)->may_be_cut = false, error_set(&(fault)->error, __VA_ARGS__))

/* The first number with more digits than a stamp in milliseconds has. */
#define BEYOND_MS_STAMPS UINT64_C(10000000000000)

/* The careful parsers of single fields. */
NumberStatus sample_parse_value(const SampleRules *rules, ValueKind kind, Text field,
                                uint64_t *value);
bool sample_parse_stamp(const SampleRules *rules, TimestampParser *parser, Text field,
                        int64_t *stamp_us, RowFault *fault);

/* A row in two steps: its stamp and values, and then the rest. */
bool sample_parse_numbers(const SampleRules *rules, TimestampParser *parser,
                          const SampleFields *fields, Sample *sample, RowFault *fault);
bool sample_parse_texts(const SampleFields *fields, Sample *sample, RowFault *fault);

/* Whether the row is a reading of a server's metric, as the PerfMon plugin saves them. */
bool looks_like_perfmon(const SampleFields *fields);

/* From start to end, for a stamp that any shift has been added to. */
static inline Span sample_span(bool stamp_is_end, int64_t stamp_us, uint64_t elapsed_us,
                               uint64_t idle_us)
{
    if (stamp_is_end)
        return (Span){stamp_us - (int64_t)(elapsed_us + idle_us), stamp_us};
    return (Span){stamp_us, stamp_us + (int64_t)elapsed_us};
}

/* The value that a metric needs besides elapsed. */
ValueKind metric_value(Metric metric);

/* The time that goes into the histogram, given that value. */
static inline uint64_t sample_time(Metric metric, uint64_t elapsed_us, uint64_t value_us)
{
    return metric == METRIC_SERVICE ? elapsed_us - MIN(value_us, elapsed_us) : value_us;
}
