/* An imagined load test: which request ended when, and how it went. */
#pragma once

#include "common/random.h"

/* The client gives up after this long, which bounds every time. */
#define TIMEOUT_MS 120000

typedef struct {
    uint64_t rows;
    uint32_t labels;
    uint32_t threads; /* on the plateau */
    uint64_t start_s;
    int64_t duration_us;
    uint64_t seed;
    uint32_t error_percent;
    uint32_t multiline_percent;
    bool has_long_tails;
} LoadSettings;

typedef enum {
    OUTCOME_OK,
    OUTCOME_OK_MULTILINE,
    OUTCOME_SERVER_ERROR, /* this and the rest are failures */
    OUTCOME_UNAVAILABLE,
    OUTCOME_NOT_FOUND,
    OUTCOME_ASSERTION,
    OUTCOME_FAILED_MULTILINE,
    OUTCOME_COUNT,
} Outcome;

typedef struct {
    uint64_t start_us;
    uint32_t elapsed_us;
    uint32_t latency_us;
    uint32_t connect_us;
    uint32_t wait_us;
    uint32_t label;
    uint32_t thread; /* from 1 */
    uint32_t active_threads;
    uint32_t bytes;
    uint32_t sent_bytes;
    Outcome outcome;
    bool is_last;
} Request;

typedef struct {
    LoadSettings settings;
    Random random;
    uint64_t done;
} Load;

static inline bool outcome_is_success(Outcome outcome)
{
    return outcome < OUTCOME_SERVER_ERROR;
}

Load load_start(const LoadSettings *settings);
/* The next request to end; false after the last. */
bool load_next(Load *load, Request *request);
