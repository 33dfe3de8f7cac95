/* What the CSV formats share: rows, with a cause for each that is not whole. The vector scanner
 * finds runs of regular ones, and leaves the others to the careful rules. */
#pragma once

#include "common/csv/scan.h"
#include "replay/trace/format/text_reader.h"

/* A format's `recognise` sets the first five. */
typedef struct {
    CsvShape shape;
    size_t offset;           /* of the first row */
    CsvStartTest *is_header; /* for those in mid-file; it updates `layout` */
    size_t (*time_column)(const void *layout);
    void *layout;

    TextReader text;
    uint64_t next_line;
    const CsvKernels *kernels;
    size_t scan_size;
    uint16_t *starts;
    CsvRows run; /* from the current row on; empty if that is in `careful` */
    bool run_has_line_breaks;
    CsvRow careful;
} RowReader;

/* The `open` and `close` of a format whose state begins with a RowReader. */
bool rows_open(void *state, Input *input, Error *error);
void rows_close(void *state);

TraceStep rows_read_on(RowReader *rows, uint64_t *line, Error *error);

/* Moves to the next whole row. */
static inline TraceStep rows_next(RowReader *rows, uint64_t *line, Error *error)
{
    if (UNLIKELY(rows->run.count < 2 || rows->run_has_line_breaks))
        return rows_read_on(rows, line, error);
    rows->run = csv_rows_slice(rows->run, 1, rows->run.count - 1);
    *line = rows->next_line++;
    return TRACE_ENTRY;
}

/* A raw field of the current row. */
static ALWAYS_INLINE Text rows_field(const RowReader *rows, size_t column)
{
    return rows->run.count ? csv_rows_field(rows->run, 0, column) : rows->careful.fields[column];
}

/* Its value, as from csv_field_value. */
static ALWAYS_INLINE Text rows_value(const RowReader *rows, size_t column, Buffer *scratch)
{
    const Text raw = rows_field(rows, column);
    const bool is_bare =
        !raw.size || ((uint8_t)raw.data[0] > '"' && (uint8_t)raw.data[raw.size - 1] > ' ');
    return is_bare ? raw : csv_field_value(raw, scratch);
}
