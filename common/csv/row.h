/* Rows of a table whose width is known. A record that parses whole stands; otherwise one physical
 * line is given up, so a stray quote cannot swallow the good rows after it. */
#pragma once

#include "common/csv/record.h"
#include "common/error.h"

#define CSV_DELIMITERS ",\t;|"

typedef struct {
    CsvDialect dialect;
    size_t columns;       /* as many as the header has */
    size_t named_columns; /* without the nameless ones at its end, which rows may leave out */
} CsvShape;

typedef enum {
    CSV_ROW_WHOLE,
    CSV_ROW_BLANK,
    CSV_ROW_FIELD_COUNT, /* one line, with its fields: it may be a new header */
    CSV_ROW_BAD_QUOTE,
    CSV_ROW_NEEDS_MORE,
    CSV_ROW_TOO_LONG,
} CsvRowKind;

typedef struct {
    CsvRowKind kind;
    CsvRecord record;
    Text fields[CSV_FIELD_LIMIT]; /* raw */
} CsvRow;

/* Takes the row at the start of `text`, which must not be empty. */
void csv_take_row(CsvShape shape, Text text, bool is_last, CsvRow *row);
/* The error for CSV_ROW_TOO_LONG. */
bool csv_refuse_long_row(const char *name, uint64_t line, Error *error);

/* The number of raw fields, less the empty ones at the end. */
size_t csv_count_filled(const Text *fields, size_t count);
uint64_t csv_count_lines(CsvDialect dialect, Text text);

/* Says whether a line's raw fields are the header, or the first row, that a reader looks for. */
typedef bool CsvStartTest(const Text *fields, size_t count, void *context);

typedef struct {
    CsvShape shape;
    size_t offset; /* of the line that passed the test */
    size_t size;
} CsvStart;

/* The bytes that csv_find_start wants to see. */
#define CSV_HEAD_SIZE (64 * KIB)

/* Finds the delimiter (comma, tab, semicolon or pipe), the line end and the first line that passes
 * the test, below any title and empty rows. `is_last` says that `head` is the whole file. */
bool csv_find_start(Text head, bool is_last, CsvStartTest *test, void *context, CsvStart *start);
