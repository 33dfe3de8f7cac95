/* The labels of a reduction, shared by its threads. Each has a number, and a rank in byte order. */
#pragma once

#include "common/text.h"

typedef struct {
    Text text; /* lasts as long as the table */
    uint32_t id;
} Label;

typedef struct LabelTable LabelTable;

LabelTable *label_table_new(void);
void label_table_free(LabelTable *table);

/* False past LABEL_COUNT_LIMIT. */
bool label_table_add(LabelTable *table, Text text, Label *label);
size_t label_table_count(LabelTable *table);

typedef struct {
    size_t count;
    const Text *texts;     /* by id */
    const uint32_t *ranks; /* by id */
} LabelOrder;

/* Valid until the table is unlocked, for which other threads wait. */
LabelOrder label_table_lock_order(LabelTable *table);
void label_table_unlock(LabelTable *table);
