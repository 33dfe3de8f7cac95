/* A grid of formatted cells, which each format draws in its own way. Row 0 holds the titles. */
#pragma once

#include "common/buffer.h"

typedef struct {
    size_t end;    /* in `texts` */
    bool is_words; /* users' text or a title, which needs escaping; else a figure */
} TableCell;

/* Zeroed when empty. */
typedef struct {
    Buffer texts;
    LIST(TableCell) cells;
    size_t column_count;
} Table;

static inline void table_add(Table *table, Text text, bool is_words)
{
    buffer_append(&table->texts, text);
    LIST_PUSH(&table->cells, (TableCell){table->texts.size, is_words});
}

/* All titles come before the first row. */
static inline void table_add_title(Table *table, const char *title)
{
    table_add(table, text_of(title), true);
    table->column_count++;
}

static inline size_t table_row_count(const Table *table)
{
    return table->cells.count / table->column_count;
}

static inline Text table_text(const Table *table, size_t row, size_t column)
{
    const size_t at = row * table->column_count + column;
    const size_t start = at ? table->cells.items[at - 1].end : 0;
    return (Text){table->texts.data + start, table->cells.items[at].end - start};
}

static inline bool table_is_words(const Table *table, size_t row, size_t column)
{
    return table->cells.items[row * table->column_count + column].is_words;
}

static inline void table_free(Table *table)
{
    buffer_free(&table->texts);
    free(table->cells.items);
}
