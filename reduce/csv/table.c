#include "reduce/csv/table.h"

Table table_new(const TableKind *kind, const ReduceSettings *settings)
{
    return (Table){
        .kind = kind,
        .layout = jtl_layout_empty(),
        .kind_position = JTL_ABSENT,
        .rules = sample_rules_default(settings->stamp_is_end),
    };
}

void table_set_shape(Table *table, CsvShape shape)
{
    table->shape = shape;
    /* Where a point separates thousands, spreadsheets do not save with commas. */
    table->rules.point_may_group = table->kind->has_whole_numbers && shape.dialect.delimiter != ',';
}

bool table_equal(const Table *a, const Table *b)
{
    return a->shape.dialect.delimiter == b->shape.dialect.delimiter &&
           a->shape.columns == b->shape.columns &&
           a->shape.named_columns == b->shape.named_columns &&
           a->kind_position == b->kind_position &&
           memcmp(&a->layout, &b->layout, sizeof a->layout) == 0 &&
           memcmp(a->rules.unit_ns, b->rules.unit_ns, sizeof a->rules.unit_ns) == 0 &&
           a->rules.stamp_is_us == b->rules.stamp_is_us &&
           a->rules.stamps_began_in_ms == b->rules.stamps_began_in_ms;
}

bool table_check(const Table *table, const ReduceSettings *settings, const char *name, Error *error)
{
    const JtlColumn needed = value_column(metric_value(settings->metric));
    if (!jtl_has(&table->layout, needed))
        return error_set(error, "%s: --metric %s needs the column %s, which this file lacks", name,
                         metric_name(settings->metric), jtl_column_name(needed));
    if (settings->by_group && !jtl_has(&table->layout, JTL_THREAD_NAME))
        return error_set(error, "%s: --by-group needs the column threadName, which this file lacks",
                         name);
    return true;
}

typedef struct {
    const TableKind *kind;
    const ReduceSettings *settings;
    Table *table;
} HeaderSearch;

static bool is_header(const Text *fields, size_t count, void *context)
{
    const HeaderSearch *search = context;
    *search->table = table_new(search->kind, search->settings);
    return search->kind->read_header(search->settings, fields, count, search->table);
}

bool table_find_header(const TableKind *kind, const ReduceSettings *settings, Text head,
                       bool is_last, TableStart *start)
{
    CsvStart found;
    if (!csv_find_start(head, is_last, is_header, &(HeaderSearch){kind, settings, &start->table},
                        &found))
        return false;
    table_set_shape(&start->table, found.shape);
    start->title_size = found.offset;
    start->rows_offset = found.offset + found.size;
    return true;
}

Text table_field_value(Text raw, Buffer *scratch)
{
    const Text field = text_trim(raw);
    return field.size && field.data[0] == '"' ? text_trim(csv_field_value(field, scratch)) : field;
}

static Text value_at(const Text *raw, int16_t position, Buffer *scratch)
{
    return position == JTL_ABSENT ? (Text){0} : table_field_value(raw[position], scratch);
}

RowRole table_read_row(const Table *table, const ReduceSettings *settings, const Text *raw,
                       FieldScratch *scratch, SampleFields *fields)
{
    for (size_t column = 0; column < JTL_COLUMNS; column++)
        fields->of[column] = value_at(raw, table->layout.position[column], &scratch->of[column]);
    if (!table->kind->adapt)
        return ROLE_SAMPLE;
    return table->kind->adapt(
        settings, value_at(raw, table->kind_position, &scratch->of[JTL_COLUMNS]), fields);
}

void field_scratch_free(FieldScratch *scratch)
{
    for (size_t i = 0; i < COUNT_OF(scratch->of); i++)
        buffer_free(&scratch->of[i]);
}
