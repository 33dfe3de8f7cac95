/* How traces are read, filtered and timed. */
#pragma once

#include "common/input/input.h"
#include "common/label_rules.h"
#include "common/timestamp.h"

typedef enum { SPREAD_EVEN, SPREAD_BURST, SPREAD_RANDOM } Spread;

/* What the number on a `wait` line of a version 2 iolog means. */
typedef enum { FIO_WAIT_ABSOLUTE_MS, FIO_WAIT_RELATIVE_US } FioWait;

typedef struct {
    uint64_t index, count; /* from 0; a count of 0 is no sharding */
} Shard;

/* An offset into the trace, or an instant. */
typedef struct {
    const char *instant; /* parsed once --tz is known */
    int64_t offset_us;
} TraceStart;

#define LOOP_FOREVER UINT64_MAX
enum { NOT_GIVEN = -1 };

typedef struct {
    /* Filled by input_options, timestamp_options and label_filter_options. */
    InputSettings input;
    TimestampSettings stamps;
    LabelFilter labels;

    /* Filled by trace_options, which work as flags and as keys of a plan's generator. */
    const char *log_format;
    bool stamp_is_end;
    FioWait fio_wait;
    bool allows_writes, assumes_get;
    StringList kept_headers;
    LabelRules origins;
    uint64_t reorder_bytes; /* 0 to suit the format */
    Spread spread;
    TraceStart from;
    int64_t max_gap_us, loop_gap_us; /* or NOT_GIVEN */
    uint64_t loops;                  /* 0 if not given */
    Shard shard;

    /* Filled by the plan. */
    StringList paths;    /* none is stdin */
    uint64_t seed;       /* --seed */
    double speed;        /* --speed, which the caller applies; 0 if the times will be ignored */
    int64_t duration_us; /* --duration of the run, after `speed`, which the caller enforces; or 0 */
    bool has_effects;    /* false if the loaders only sleep or count, so that writes are harmless */
    bool is_dry_run;
    bool is_live; /* on the real clock, where a slow pipe must not hold up what it has delivered */
    bool should_repeat; /* without --loop, start again at the end: the caller will stop */
} TraceSettings;

extern const Option trace_options[];
extern const TraceSettings trace_defaults;

/* Frees what the options filled in. */
void trace_settings_free(TraceSettings *settings);
