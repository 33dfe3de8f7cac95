/* Counts the rows of a Split. Regular runs take the quick path, in quick.c; whatever that cannot
 * vouch for comes back to the careful one, whose verdict it then remembers. */
#pragma once

#include "reduce/csv/router.h"
#include "reduce/csv/split.h"

/* One thread's state while it reads one input. */
typedef struct {
    Collector *collector;
    const char *name; /* of the input */
    Table table;      /* that the router is for */
    Router router;
    FieldScratch scratch;

    /* Where a line number is counted from, if one is ever needed. */
    const char *known_place;
    uint64_t known_line;

    uint32_t parsed_kinds; /* VALUE_BITs */
    bool is_odd[BATCH_ROWS];
    uint64_t stamps_us[BATCH_ROWS + CSV_VALUE_SLACK];
    uint64_t values[VALUE_KINDS][BATCH_ROWS + CSV_VALUE_SLACK];
} RowReader;

RowReader *row_reader_new(Collector *collector, const char *name);
void row_reader_free(RowReader *reader);

/* Counts the pieces from `first` on. `*line` is that piece's, and is moved past the last. */
MUST_CHECK bool rows_count(RowReader *reader, const Split *split, size_t first, uint64_t *line,
                           Error *error);

typedef struct {
    const Text *raw;
    const Sample *numbers; /* as for collector_add */
    bool is_terminated;
} WholeRow;

/* For quick.c: counts one row, and says which route it took. */
MUST_CHECK bool rows_count_carefully(RowReader *reader, const WholeRow *row, Route *route,
                                     Error *error);
