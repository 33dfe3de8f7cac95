/* The vector kernels, and the choice between instruction sets. A kernel vouches only for what is
 * plain, and marks the rest for the careful code. All of them read up to CSV_PADDING bytes before
 * and after the text that they are given. */
#pragma once

#include "common/csv/key_cache.h"
#include "common/csv/record.h"
#include "common/error.h"

enum {
    CSV_PADDING = 128,
    CSV_MARK_LIMIT = 32768,  /* bytes in one call of `mark`, so that offsets fit 16 bits */
    CSV_KEY_ROW_LIMIT = 256, /* rows in one call of `find_keys` */
    CSV_VALUE_SLACK = 8,     /* values that a kernel may write past the last row's */
};

/* In the place of a value that is not plain. */
#define CSV_NOT_PLAIN UINT64_MAX

typedef struct {
    size_t size;        /* bytes looked at: fewer than given if a quote was out of place */
    size_t fields;      /* that ended within them */
    size_t row_ends;    /* those of them that a line end ended */
    size_t quoted_ends; /* line ends inside quotes */
} CsvMarks;

/* Rows of equal width. Field i, counted across rows, is text[starts[i]] up to the separator at
 * text[starts[i + 1] - 1]. */
typedef struct {
    const char *text;
    const uint16_t *starts;
    size_t columns;
    size_t count;
} CsvRows;

/* A column of short whole numbers. */
typedef struct {
    size_t column;
    char separator;  /* the byte before the field */
    bool is_quoted;  /* expected of every row, like the next */
    bool ends_in_cr; /* as the last column does with CRLF */
    uint32_t scale;  /* 1 or 1000 */
} CsvNumbers;

/* A column of long numbers that differ only in their last eight digits, as time stamps do. */
typedef struct {
    size_t column;
    size_t suffix_size; /* bytes after the digits */
    size_t anchor_count;
    struct {
        size_t distance; /* of eight bytes, back from the field's end */
        uint64_t mask, expected;
    } anchors[3];
    uint64_t base, scale; /* a value is base + scale * those digits */
} CsvStamps;

typedef struct {
    const char *name;
    bool (*is_supported)(void);
    /* Writes where each field after the first starts; needs room for text.size + CSV_PADDING. The
     * text must begin at a record. */
    CsvMarks (*mark)(CsvDialect dialect, Text text, uint16_t *starts);
    /* These two are false if any value is CSV_NOT_PLAIN. */
    bool (*parse_numbers)(CsvRows rows, const CsvNumbers *numbers, uint64_t *values);
    bool (*parse_stamps)(CsvRows rows, const CsvStamps *stamps, uint64_t *values);
    /* The cached value of each row's key, or null. A row's byte in `variants` is part of its key.
     * The key of a single row stays in the cache's `probe`, for key_cache_add. */
    void (*find_keys)(CsvRows rows, const uint8_t *variants, KeyCache *cache, void **values);
} CsvKernels;

/* Those that this build has and this CPU can run, the portable ones first; then null. */
const CsvKernels *csv_kernels_at(size_t index);
/* The fastest, or the ones that the environment variable TSPIPE_SIMD names. */
MUST_CHECK bool csv_kernels_choose(const CsvKernels **kernels, Error *error);

static inline CsvRows csv_rows_slice(CsvRows rows, size_t first, size_t count)
{
    return (CsvRows){rows.text, rows.starts + first * rows.columns, rows.columns, count};
}

static inline Text csv_rows_field(CsvRows rows, size_t row, size_t column)
{
    const uint16_t *start = rows.starts + row * rows.columns + column;
    return (Text){rows.text + start[0], (size_t)(start[1] - start[0] - 1)};
}

/* Describes a column by the first row. */
CsvNumbers csv_numbers_like_first(CsvDialect dialect, CsvRows rows, size_t column, uint32_t scale);
/* False unless that row holds 9 to 19 digits. `*number` is their value, and `base` its part above
 * the last eight digits: the caller scales it, and sets `scale`. */
bool csv_stamps_like_first(CsvDialect dialect, CsvRows rows, size_t column, CsvStamps *stamps,
                           uint64_t *number);
