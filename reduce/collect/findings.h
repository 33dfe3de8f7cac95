/* What reading an input turned up besides samples: skipped rows, and the ends of replays. */
#pragma once

#include "reduce/sample.h"

enum { EXAMPLE_LIMIT = 5 };

typedef struct {
    uint64_t line;
    char cause[400];
} SkipExample;

/* Zeroed when empty. */
typedef struct {
    uint64_t rows; /* skipped ones too */
    uint64_t filtered;
    uint64_t skipped[SKIP_CAUSES];
    uint64_t replays_begun, replays_finished;
    SkipExample examples[EXAMPLE_LIMIT]; /* the first malformed rows, in order */
    size_t example_count;
} Findings;

/* Whether findings_skip will use the line, which can be costly to work out. Lines must ascend. */
bool findings_wants_line(const Findings *findings, const RowFault *fault);
void findings_skip(Findings *findings, const RowFault *fault, uint64_t line);
void findings_add(Findings *sum, const Findings *more);
/* The skipped rows, less empty transactions, which are well formed. */
uint64_t findings_malformed(const Findings *findings);
