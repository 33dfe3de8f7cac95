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

/* The rank of each label so far, by id. Other threads wait until the table is unlocked. */
const uint32_t *label_table_lock_ranks(LabelTable *table);
void label_table_unlock(LabelTable *table);
