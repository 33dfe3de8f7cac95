/* One thread's recent samples, kept in the form that is quickest to add to. A flush turns them
 * into cells, so the memory in use here stays small. */
#pragma once

#include "common/arena.h"
#include "reduce/collect/outcome.h"

typedef struct Tally Tally;

/* The cell of the series that holds no samples, but their waits. It has no outcome. */
#define START_DELAY_CELL UINT32_MAX

/* Samples that differ only in their numbers. */
typedef struct {
    Tally *recent; /* never null: with no tallies, it is one that covers no instant */
    const Outcome *outcome;
    uint32_t cell;       /* the cell_number of the label's id */
    uint16_t counted_ms; /* for its next tally, if the last one was busy */
    bool is_indexed;     /* its rows came in such disorder that its tallies are in the slots */
    Tally *latest;       /* until then, they are listed from here back in time */
} Series;

Series series_new(uint32_t cell, const Outcome *outcome);

typedef struct TimeChunk {
    struct TimeChunk *earlier; /* which is full */
    size_t capacity;
    uint64_t times_us[];
} TimeChunk;

/* One series in one window. */
struct Tally {
    int64_t window_start_us;
    uint32_t window_hash;
    uint32_t batched;  /* if not 0, its one time is the sum of so many samples */
    size_t counted_ms; /* a busy tally counts whole milliseconds below this, and lists the rest */
    uint32_t *counts;
    uint64_t *next, *end; /* room in `chunk` */
    Span span;
    uint64_t totals[TOTAL_KINDS];
    TimeChunk *chunk;
    Series *series;
    Tally *earlier;
};

/* What sorting needs, apart from the tallies so that it need not visit them. */
typedef struct {
    Tally *tally;
    int64_t window_start_us;
    uint32_t cell;
} TallyEntry;

typedef LIST(TallyEntry) TallyList;

typedef struct {
    Arena arena;
    TallyList all;
    Tally **slots; /* by series and window */
    size_t slot_count, indexed_count;
} TallyTable;

/* Totals below the first limit can be added plainly, since tallies are flushed soon after the
 * second. A row with a larger one gets a tally of its own. */
#define TALLY_VALUE_LIMIT (UINT64_C(1) << 40)
#define TALLY_ROW_LIMIT (UINT64_C(1) << 22)

/* A window, ready for looking up. */
typedef struct {
    int64_t start_us;
    uint32_t hash;
} WindowKey;

uint32_t hash_window(int64_t window_start_us);

/* It covers no instant. */
#define NO_WINDOW ((WindowKey){.start_us = INT64_MIN})

static inline WindowKey tally_window(const Tally *tally)
{
    return (WindowKey){tally->window_start_us, tally->window_hash};
}

/* Finds or makes the tally; a dated one becomes the series' recent one. */
Tally *tally_find(TallyTable *table, Series *series, int64_t window_start_us);
/* Makes one that no other row will find. */
Tally *tally_new(TallyTable *table, Series *series, int64_t window_start_us);
void tally_grow(TallyTable *table, Tally *tally);

static ALWAYS_INLINE void tally_add_time(TallyTable *table, Tally *tally, uint64_t time_us)
{
    const uint64_t ms = exact_ms(time_us);
    if (ms < tally->counted_ms) {
        tally->counts[ms]++;
        return;
    }
    if (UNLIKELY(tally->next == tally->end))
        tally_grow(table, tally);
    *tally->next++ = time_us;
}

/* The histogram lasts until the counter is drained again. */
Times tally_times(const Tally *tally, BinCounter *counter);

/* The tallies' series forget them. */
void tally_table_clear(TallyTable *table);
void tally_table_free(TallyTable *table);
