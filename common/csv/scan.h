/* Finds a run of regular rows with the vector kernels. csv_take_row would accept each of them with
 * the same fields; the row that ends a run is left to it. */
#pragma once

#include "common/csv/row.h"
#include "common/csv/simd.h"

typedef struct {
    size_t rows;
    size_t size;
    size_t lines;
} CsvRun;

/* The offsets that csv_scan may write for a text of `size` bytes. */
#define CSV_SCAN_ROOM(size) ((size) + CSV_PADDING + 1)

/* `text` begins at a record, is padded, and is at most CSV_MARK_LIMIT long. A regular row has the
 * shape's width, and a digit at the start of `digit_column`, which no header has.
 * Fills in `starts` as CsvRows wants them. */
CsvRun csv_scan(const CsvKernels *kernels, CsvShape shape, size_t digit_column, Text text,
                uint16_t *starts);
