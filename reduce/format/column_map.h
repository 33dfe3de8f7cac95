/* The values of --columns and --map. */
#pragma once

#include "common/jtl/layout.h"
#include "common/timestamp.h"

typedef struct {
    JtlLayout layout;
    size_t count; /* 0 without the option */
} ColumnList;

typedef struct {
    Text name;        /* as it was given; empty if the column is not mapped */
    size_t number;    /* from 1, if that is a number */
    uint32_t unit_ns; /* 0 if none was given */
} MappedColumn;

typedef struct {
    bool is_given, has_names;
    MappedColumn columns[JTL_COLUMNS];
    TimeUnit stamp_unit;
} ColumnMap;

OptionParser option_column_list;
OptionParser option_column_map;

/* In a header's raw fields, in any letter case; or JTL_ABSENT. */
int16_t find_named_column(const Text *fields, size_t count, Text name);
/* Whether the stamp and the elapsed time start with digits, as in no header or title. */
bool row_begins_with_time(const JtlLayout *layout, const Text *fields);
