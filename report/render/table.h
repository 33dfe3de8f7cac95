/* A grid of formatted cells, which each format draws in its own way. Row 0 holds the titles. */
#pragma once

#include "common/buffer.h"

typedef struct {
    size_t end;    /* in `texts` */
    bool is_words; /* users' text or a title, which needs escaping; else a figure */
} TableCell;

/* So many bytes can be read at the start of any cell. */
enum { TABLE_SLACK = 16 };

/* Zeroed when empty. */
typedef struct {
    Buffer texts;
    LIST(TableCell) cells;
    size_t column_count;
} Table;

static inline void table_add(Table *table, Text text, bool is_words)
{
    buffer_append(&table->texts, text);
    buffer_reserve(&table->texts, TABLE_SLACK);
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

/* Appends what table_text gave. A copy of a fixed size needs no call, and most figures fit it. */
static inline void table_copy_figure(Buffer *page, Text figure)
{
    if (UNLIKELY(figure.size > TABLE_SLACK)) {
        buffer_append(page, figure);
        return;
    }
    memcpy(buffer_reserve(page, TABLE_SLACK), figure.data, TABLE_SLACK);
    page->size += figure.size;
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
