/* All that is needed to read the rows under one header. */
#pragma once

#include "reduce/sample.h"
#include "reduce/settings.h"

typedef struct Table Table;

typedef enum {
    ROLE_SAMPLE,
    ROLE_RELABELLED_SAMPLE, /* whose label is not from the label's column */
    ROLE_THREADS,
    ROLE_NONE,
} RowRole;

/* One kind of CSV result file. */
typedef struct {
    /* If these raw fields are its header, fills in the table's layout and adjusts its rules. */
    bool (*read_header)(const ReduceSettings *settings, const Text *fields, size_t count,
                        Table *table);
    /* For files whose rows are not all samples; else null. It may change the fields, but only
     * as `kind` and the row's other texts (not its label or numbers) decide. */
    RowRole (*adapt)(const ReduceSettings *settings, Text kind, SampleFields *fields);
    bool has_whole_numbers; /* as its own tool writes it */
} TableKind;

struct Table {
    const TableKind *kind;
    CsvShape shape;
    JtlLayout layout;
    int16_t kind_position; /* of the column that `adapt` gets, or JTL_ABSENT */
    SampleRules rules;
};

/* With no columns yet, and JMeter's rules. */
Table table_new(const TableKind *kind, const ReduceSettings *settings);
void table_set_shape(Table *table, CsvShape shape);
bool table_equal(const Table *a, const Table *b);
/* Refuses a table that lacks what the settings need. */
MUST_CHECK bool table_check(const Table *table, const ReduceSettings *settings, const char *name,
                            Error *error);

typedef struct {
    Table table;
    size_t title_size; /* the bytes before the header, or before the first row if there is none */
    size_t rows_offset;
} TableStart;

/* Looks for a header of that kind at the start of `head`, below any title. */
bool table_find_header(const TableKind *kind, const ReduceSettings *settings, Text head,
                       bool is_last, TableStart *start);

/* Where unquoting needs room; zeroed at first. */
typedef struct {
    Buffer of[JTL_COLUMNS + 1];
} FieldScratch;

/* A raw field without its quotes and outer spaces. It may be in `scratch`. */
Text table_field_value(Text raw, Buffer *scratch);
/* Picks a whole row's values out of its raw fields. */
RowRole table_read_row(const Table *table, const ReduceSettings *settings, const Text *raw,
                       FieldScratch *scratch, SampleFields *fields);
void field_scratch_free(FieldScratch *scratch);
