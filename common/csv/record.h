/* The rules of CSV, one record at a time. The vector scanner vouches only for what these would
 * accept, and leaves all else to them.
 *
 * A quote opens a field only at the field's start, after any spaces. Inside, a doubled quote is a
 * quote, and delimiters and line ends are text. Anywhere else a quote is text. */
#pragma once

#include "common/buffer.h"

#define CSV_RECORD_LIMIT (16 * MIB)
enum { CSV_FIELD_LIMIT = 1024 };

typedef struct {
    char delimiter;
    char line_end; /* '\n', which covers CRLF, or '\r' */
} CsvDialect;

typedef enum {
    CSV_RECORD,
    CSV_NEEDS_MORE, /* the text stops inside the record */
    CSV_TOO_LONG,   /* its first line alone is over CSV_RECORD_LIMIT */
    /* After the rest, `size` covers one physical line, to be skipped. */
    CSV_TOO_MANY_FIELDS,
    CSV_BAD_QUOTE, /* text after a closing quote, or none within the limit or the input */
} CsvStatus;

typedef struct {
    size_t size;        /* bytes, with the line end */
    size_t field_count; /* of a CSV_RECORD */
    bool is_terminated; /* false if the input ended it, not a line end */
} CsvRecord;

/* Splits the record at the start of `text` into at most `capacity` raw fields, which keep their
 * quotes and padding. `is_last` says that no more text will come. */
CsvStatus csv_split_record(CsvDialect dialect, Text text, bool is_last, Text *fields,
                           size_t capacity, CsvRecord *record);

/* The size of the first physical line, with its line end if it has one. */
size_t csv_line_size(CsvDialect dialect, Text text);
/* Whether a line holds only delimiters, spaces and empty quotes, as a spreadsheet's empty row. */
bool csv_is_blank(CsvDialect dialect, Text line);

/* A raw field without padding and outer quotes. Inner quotes stay doubled: enough for numbers. */
Text csv_field_bare(Text raw);
/* The value of a raw field: a part of it, or the contents of `scratch`, which is overwritten. */
Text csv_field_value(Text raw, Buffer *scratch);
/* Appends a comma-separated field, in quotes if it needs them. */
void csv_append_field(Buffer *out, Text value);

/* The line end that the first bytes of a file use. */
char csv_find_line_end(Text head);
