/* Reads the rows of an Input in order, on one thread. */
#pragma once

#include "common/csv/row.h"
#include "common/input/input.h"

typedef struct {
    Input *input;
    CsvShape shape; /* may be changed between rows, after a new header */
    CsvRow row;     /* the current one; its fields last until the next is read */
    uint64_t line;  /* where it begins */
    uint64_t next_line;
    Buffer text;
    size_t taken;
    bool is_last;
} CsvReader;

/* Starts after the first `skip` bytes: what csv_find_start found before the first row. */
MUST_CHECK bool csv_reader_open(CsvReader *reader, Input *input, CsvShape shape, size_t skip,
                                Error *error);
/* Passes over blank rows. The row's kind is then WHOLE, FIELD_COUNT or BAD_QUOTE. */
MUST_CHECK bool csv_reader_next(CsvReader *reader, bool *has_row, Error *error);
void csv_reader_close(CsvReader *reader);

/* The error for CSV_ROW_TOO_LONG. */
bool csv_refuse_long_row(const char *name, uint64_t line, Error *error);
