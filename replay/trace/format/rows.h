/* What the CSV formats share: rows, with a cause for each that is not whole. */
#pragma once

#include "common/csv/reader.h"
#include "replay/trace/format.h"

typedef struct {
    CsvShape shape;
    size_t offset;           /* of the first row */
    CsvStartTest *is_header; /* for those in mid-file; it updates `layout` */
    void *layout;
    CsvReader reader;
} RowReader;

/* The `open` and `close` of a format whose state begins with a RowReader. */
bool rows_open(void *state, Input *input, Error *error);
void rows_close(void *state);

/* The raw fields of the next whole row. */
TraceStep rows_next(RowReader *rows, const Text **fields, uint64_t *line, Error *error);
