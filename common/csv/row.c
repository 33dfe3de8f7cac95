#include "common/csv/row.h"

#include <inttypes.h>

enum { TITLE_LINE_LIMIT = 50 };

size_t csv_count_filled(const Text *fields, size_t count)
{
    while (count && csv_field_bare(fields[count - 1]).size == 0)
        count--;
    return count;
}

/* Judges the first line alone, when the record that begins there is not whole. */
static CsvRowKind take_line(CsvShape shape, Text line, CsvRow *row)
{
    const CsvStatus status =
        csv_split_record(shape.dialect, line, true, row->fields, CSV_FIELD_LIMIT, &row->record);
    if (status != CSV_RECORD)
        return status == CSV_BAD_QUOTE ? CSV_ROW_BAD_QUOTE : CSV_ROW_FIELD_COUNT;
    const size_t count = row->record.field_count;
    const bool has_only_empty_extras =
        count > shape.columns && csv_count_filled(row->fields, count) <= shape.columns;
    return has_only_empty_extras ? CSV_ROW_WHOLE : CSV_ROW_FIELD_COUNT;
}

void csv_take_row(CsvShape shape, Text text, bool is_last, CsvRow *row)
{
    const CsvStatus status =
        csv_split_record(shape.dialect, text, is_last, row->fields, shape.columns, &row->record);
    if (status == CSV_NEEDS_MORE || status == CSV_TOO_LONG) {
        row->kind = status == CSV_TOO_LONG ? CSV_ROW_TOO_LONG : CSV_ROW_NEEDS_MORE;
        return;
    }
    if (status == CSV_RECORD && row->record.field_count >= shape.named_columns)
        row->kind = CSV_ROW_WHOLE;
    else
        row->kind = take_line(shape, text_head(text, csv_line_size(shape.dialect, text)), row);
    if (csv_is_blank(shape.dialect, text_head(text, row->record.size)))
        row->kind = CSV_ROW_BLANK;
    for (size_t i = row->record.field_count; row->kind == CSV_ROW_WHOLE && i < shape.columns; i++)
        row->fields[i] = TEXT("");
}

bool csv_refuse_long_row(const char *name, uint64_t line, Error *error)
{
    return error_set(error, "%s:%" PRIu64 ": this row is longer than the limit of %zu MB", name,
                     line, CSV_RECORD_LIMIT / MIB);
}

uint64_t csv_count_lines(CsvDialect dialect, Text text)
{
    uint64_t lines = 0;
    while (text.size) {
        const size_t size = csv_line_size(dialect, text);
        lines += text.data[size - 1] == dialect.line_end;
        text = text_after(text, size);
    }
    return lines;
}

bool csv_find_start(Text head, bool is_last, CsvStartTest *test, void *context, CsvStart *start)
{
    CsvDialect dialect = {.line_end = csv_find_line_end(head)};
    Text fields[CSV_FIELD_LIMIT];
    size_t offset = 0;
    for (unsigned titles = 0; offset < head.size && titles < TITLE_LINE_LIMIT;) {
        const Text rest = text_after(head, offset);
        for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++) {
            CsvRecord record;
            dialect.delimiter = *delimiter;
            if (csv_split_record(dialect, rest, is_last, fields, CSV_FIELD_LIMIT, &record) !=
                    CSV_RECORD ||
                !test(fields, record.field_count, context))
                continue;
            const size_t named = csv_count_filled(fields, record.field_count);
            *start = (CsvStart){{dialect, record.field_count, named}, offset, record.size};
            return true;
        }
        const Text line = text_head(rest, csv_line_size(dialect, rest));
        titles += text_trim(line).size > 0;
        offset += line.size;
    }
    return false;
}
