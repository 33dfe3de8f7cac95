/* Any CSV, whose columns --map names. */
#include <stdio.h>

#include "reduce/format/format.h"

/* Returns the first column that the line does not have, or JTL_COLUMNS. */
static JtlColumn place_columns(const ColumnMap *map, const Text *fields, size_t count, Table *table)
{
    for (JtlColumn column = 0; column < JTL_COLUMNS; column++) {
        const MappedColumn *mapped = &map->columns[column];
        int16_t *position = &table->layout.position[column];
        if (mapped->number)
            *position = (int16_t)(mapped->number <= count ? (int)mapped->number - 1 : JTL_ABSENT);
        else if (mapped->name.size)
            *position = find_named_column(fields, count, mapped->name);
        if (mapped->name.size && *position == JTL_ABSENT)
            return column;
    }
    for (ValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        const uint32_t unit_ns = map->columns[value_column(kind)].unit_ns;
        table->rules.unit_ns[kind] = unit_ns ? unit_ns : table->rules.unit_ns[kind];
    }
    return JTL_COLUMNS;
}

static bool read_header(const ReduceSettings *settings, const Text *fields, size_t count,
                        Table *table)
{
    return settings->map.has_names &&
           place_columns(&settings->map, fields, count, table) == JTL_COLUMNS;
}

/* Columns that are given by number need no header. */
static bool read_first_row(const ReduceSettings *settings, const Text *fields, size_t count,
                           Table *table)
{
    return place_columns(&settings->map, fields, count, table) == JTL_COLUMNS &&
           row_begins_with_time(&table->layout, fields);
}

static const TableKind kind = {.read_header = read_header};
static const TableKind first_row = {.read_header = read_first_row};

static void explain_miss(const Reading *reading, Recognition *found)
{
    const ColumnMap *map = &reading->settings->map;
    Text missing = {0};
    for (JtlColumn column = 0; column < JTL_COLUMNS && !missing.size; column++) {
        if (!map->columns[column].number &&
            !text_contains(reading->head, map->columns[column].name))
            missing = map->columns[column].name;
    }
    found->content = CONTENT_OTHER;
    found->what = "not a table with the columns that --map names";
    if (missing.size)
        snprintf(found->way_out, sizeof found->way_out, ": it has no column \"%.*s\"",
                 TEXT_ARGS(missing));
}

static void recognise(const Reading *reading, Recognition *found)
{
    const ReduceSettings *settings = reading->settings;
    TableStart *start = &found->start;
    if (!settings->map.is_given || !reading->head.size)
        return;
    if (!table_find_header(settings->map.has_names ? &kind : &first_row, settings, reading->head,
                           reading->is_short, start)) {
        explain_miss(reading, found);
        return;
    }
    if (!settings->map.has_names) {
        start->table.kind = &kind;
        start->table.shape.named_columns = start->table.shape.columns;
        start->rows_offset = start->title_size;
    }
    recognise_table(reading, found);
}

const ResultFormat format_mapped = {.recognise = recognise, .read = read_table};
