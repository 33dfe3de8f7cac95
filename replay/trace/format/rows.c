#include "replay/trace/format/rows.h"

bool rows_open(void *state, Input *input, Error *error)
{
    RowReader *rows = state;
    return csv_reader_open(&rows->reader, input, rows->shape, rows->offset, error);
}

void rows_close(void *state)
{
    csv_reader_close(&((RowReader *)state)->reader);
}

/* No column's name begins with a digit, and in nearly every row some field does. */
static bool may_be_header(const CsvRow *row)
{
    for (size_t i = 0; i < row->record.field_count; i++) {
        const Text raw = row->fields[i];
        const size_t at = raw.size && raw.data[0] == '"';
        if (at < raw.size && is_digit(raw.data[at]))
            return false;
    }
    return true;
}

static bool take_header(RowReader *rows)
{
    const CsvRow *row = &rows->reader.row;
    const size_t count = row->record.field_count;
    if (!may_be_header(row) || !rows->is_header(row->fields, count, rows->layout))
        return false;
    if (row->kind != CSV_ROW_WHOLE || count > rows->reader.shape.columns)
        rows->reader.shape.columns = rows->reader.shape.named_columns = count;
    return true;
}

TraceStep rows_next(RowReader *rows, const Text **fields, uint64_t *line, Error *error)
{
    CsvReader *reader = &rows->reader;
    CsvRow *row = &reader->row;
    bool has_row;
    do {
        if (!csv_reader_next(reader, &has_row, error))
            return TRACE_FAILED;
        if (!has_row)
            return TRACE_END;
    } while (row->kind != CSV_ROW_BAD_QUOTE && take_header(rows));
    *line = reader->line;
    *fields = row->fields;
    if (row->kind == CSV_ROW_BAD_QUOTE)
        return trace_malformed(error, "a quoted field is not closed, or text follows its quote");
    if (row->kind != CSV_ROW_WHOLE)
        return trace_malformed(error, "the row has %s than %zu fields",
                               row->record.field_count &&
                                       row->record.field_count < reader->shape.named_columns
                                   ? "fewer"
                                   : "more",
                               reader->shape.named_columns);
    return TRACE_ENTRY;
}
