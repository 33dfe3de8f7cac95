/* The columns of a CSV result file, and where a given file has them. */
#pragma once

#include "common/csv/row.h"

typedef enum {
    JTL_TIMESTAMP,
    JTL_ELAPSED,
    JTL_LABEL,
    JTL_RESPONSE_CODE,
    JTL_RESPONSE_MESSAGE,
    JTL_THREAD_NAME,
    JTL_DATA_TYPE,
    JTL_SUCCESS,
    JTL_FAILURE_MESSAGE,
    JTL_BYTES,
    JTL_SENT_BYTES,
    JTL_GROUP_THREADS,
    JTL_ALL_THREADS,
    JTL_URL,
    JTL_FILENAME,
    JTL_LATENCY,
    JTL_ENCODING,
    JTL_SAMPLE_COUNT,
    JTL_ERROR_COUNT,
    JTL_HOSTNAME,
    JTL_IDLE_TIME,
    JTL_CONNECT,
    /* ts-replay's own, which JMeter takes for sample variables. */
    JTL_DUE_US,
    JTL_ELAPSED_US,
    JTL_WAIT_US,
    JTL_METHOD,
    JTL_LOADER,
    JTL_LAST,
    JTL_COLUMNS,
} JtlColumn;

enum { JTL_ABSENT = -1 };

typedef struct {
    int16_t position[JTL_COLUMNS]; /* among a row's fields, or JTL_ABSENT */
} JtlLayout;

static inline bool jtl_has(const JtlLayout *layout, JtlColumn column)
{
    return layout->position[column] != JTL_ABSENT;
}

/* The raw field of a whole row; empty if the file lacks the column. */
static inline Text jtl_field(const JtlLayout *layout, const Text *fields, JtlColumn column)
{
    return jtl_has(layout, column) ? fields[layout->position[column]] : (Text){0};
}

const char *jtl_column_name(JtlColumn column);
JtlLayout jtl_layout_empty(void);
/* The columns that a header names, in any order and letter case. */
JtlLayout jtl_layout_of_names(const Text *fields, size_t count);
/* A CsvStartTest: whether the line is a header with timeStamp and elapsed. Fills in `layout`, a
 * JtlLayout, if it is. */
CsvStartTest jtl_is_header;

typedef struct {
    CsvShape shape;
    JtlLayout layout;
    size_t title_size; /* the bytes before the header, or before the first row if there is none */
    size_t rows_offset;
} JtlStart;

/* Finds the header, or else rows whose values fit one of JMeter's default layouts. */
bool jtl_find_start(Text head, bool is_last, JtlStart *start);
