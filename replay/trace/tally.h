/* Counts, by cause, what was skipped or changed on the way from a trace to its replay. */
#pragma once

#include "common/buffer.h"
#include "replay/trace/trace.h"

typedef enum {
    KEPT,
    SKIP_MALFORMED,
    /* Filtered: */
    SKIP_WRITE,
    SKIP_LABEL,
    SKIP_ORIGIN,
    SKIP_BEFORE_START,
    SKIP_OTHER_SHARD,
    SKIP_NOT_HTTP,
    SKIP_NOT_SENT,
    SKIP_TRANSACTION,
    SKIP_SUB_RESULT,
    SKIP_UNDATED,
    /* Replayed, but not quite as recorded: */
    NOTE_STRAGGLER,
    NOTE_HEADER_DROPPED,
    NOTE_BLANK,
    FATE_COUNT,
} Fate;

struct Tally {
    uint64_t counts[FATE_COUNT];
    bool is_silent; /* for a second reading of the same lines */
};

/* Counts a malformed entry, and names the first few on stderr. */
void tally_malformed(Tally *tally, const char *name, uint64_t line, const char *cause);
TraceSkips tally_skips(const Tally *tally);

typedef struct {
    char text[160];
} TallyLine;

/* "3 filtered: writes, which --allow-writes sends" */
TallyLine tally_describe(const Tally *tally, Fate fate);
