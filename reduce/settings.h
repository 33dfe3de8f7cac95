/* What a reduction is asked to do. */
#pragma once

#include "common/csv/simd.h"
#include "common/input/input.h"
#include "common/label_rules.h"
#include "common/summary/model.h"
#include "common/timestamp.h"
#include "reduce/format/column_map.h"

/* More malformed rows than both of these, in one input, are an error. */
typedef struct {
    uint64_t rows;
    uint64_t parts_per_million;
} SkipLimit;

typedef struct {
    const char *output;
    int64_t interval_us;
    uint32_t threads;
    uint64_t memory_limit;
    bool same_worker;
    bool only_lists;

    InputSettings input;
    ColumnList columns;
    ColumnMap map;
    bool keeps_subresults;
    SkipLimit skip_limit;

    TimestampSettings time;
    bool stamp_is_end;
    int64_t shift_us;

    Metric metric;
    bool collapses_ids;
    bool by_group;
    LabelRules renames;
    LabelFilter filter;

    /* These change only the speed. */
    const CsvKernels *kernels;
    size_t block_size;
} ReduceSettings;

extern const Command reduce_command;

ReduceSettings reduce_settings_default(void);
/* Checks what no single option can, and picks the kernels. */
MUST_CHECK bool reduce_settings_finish(ReduceSettings *settings, Error *error);
void reduce_settings_free(ReduceSettings *settings);

/* Of --memory, what one thread's tallies may take, and as much again the rows that it sorts. */
static inline uint64_t thread_memory_share(const ReduceSettings *settings)
{
    return settings->memory_limit / 8 / settings->threads;
}
