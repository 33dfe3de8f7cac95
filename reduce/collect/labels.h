/* The labels of a reduction, shared by its threads. Each has a number, and a rank in byte order. */
#pragma once

#include "common/memory.h"
#include "common/text.h"

typedef struct LabelTable LabelTable;

LabelTable *label_table_new(void);
void label_table_free(LabelTable *table);

/* False past LABEL_COUNT_LIMIT. */
bool label_table_add(LabelTable *table, Text text, uint32_t *id);
size_t label_table_count(LabelTable *table);

/* A thread's copy of the order, so that it need not hold a lock. Zeroed at first. */
typedef struct {
    LIST(uint32_t) ranks; /* by id */
    LIST(Text) texts;     /* by rank; they last as long as the table */
} LabelOrder;

void label_table_update_order(LabelTable *table, LabelOrder *order);
void label_order_free(LabelOrder *order);
