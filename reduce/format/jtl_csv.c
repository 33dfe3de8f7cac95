/* JMeter's CSV, and that of the tools which copy it, ts-replay among them. */
#include "reduce/format/format.h"

/* ts-replay's own columns say the same as timeStamp and elapsed, more finely. */
static void prefer_microseconds(Table *table)
{
    int16_t *position = table->layout.position;
    if (jtl_has(&table->layout, JTL_DUE_US)) {
        position[JTL_TIMESTAMP] = position[JTL_DUE_US];
        table->rules.stamp_is_us = true;
    }
    if (jtl_has(&table->layout, JTL_ELAPSED_US)) {
        position[JTL_ELAPSED] = position[JTL_ELAPSED_US];
        table->rules.unit_ns[VALUE_ELAPSED_US] = NS_PER_US;
    }
}

static bool read_header(const ReduceSettings *settings, const Text *fields, size_t count,
                        Table *table)
{
    if (!jtl_is_header(fields, count, &table->layout))
        return false;
    prefer_microseconds(table);
    return true;
}

static const TableKind kind = {.read_header = read_header, .has_whole_numbers = true};

/* With --columns, the first row of that width; a header above it still wins. */
static bool is_header_or_listed_row(const Text *fields, size_t count, void *context)
{
    const ColumnList *columns = context;
    JtlLayout layout;
    return jtl_is_header(fields, count, &layout) ||
           (count == columns->count && row_begins_with_time(&columns->layout, fields));
}

static bool find_listed_rows(const Reading *reading, JtlStart *start)
{
    ColumnList columns = reading->settings->columns;
    CsvStart found;
    if (!csv_find_start(reading->head, reading->is_short, is_header_or_listed_row, &columns,
                        &found))
        return false;
    const Text line = text_head(text_after(reading->head, found.offset), found.size);
    const bool is_header = jtl_find_start(line, true, start) && start->rows_offset;
    if (!is_header)
        *start =
            (JtlStart){{found.shape.dialect, columns.count, columns.count}, columns.layout, 0, 0};
    start->title_size += found.offset;
    start->rows_offset += found.offset;
    return true;
}

static void recognise(const Reading *reading, Recognition *found)
{
    JtlStart start;
    if (!(reading->settings->columns.count
              ? find_listed_rows(reading, &start)
              : jtl_find_start(reading->head, reading->is_short, &start)))
        return;
    found->start =
        (TableStart){table_new(&kind, reading->settings), start.title_size, start.rows_offset};
    table_set_shape(&found->start.table, start.shape);
    found->start.table.layout = start.layout;
    prefer_microseconds(&found->start.table);
    recognise_table(reading, found);
}

const ResultFormat format_jtl_csv = {.recognise = recognise, .read = read_table};
