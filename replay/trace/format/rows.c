#include "replay/trace/format/rows.h"

/* Scans shrink where few rows are regular, since what follows an irregular one is scanned again. */
enum { LEAST_SCAN_SIZE = 256, MOST_SCAN_SIZE = 8192 };

static void take_text(RowReader *rows, size_t size)
{
    rows->next_line += csv_count_lines(rows->shape.dialect, text_head(rows->text.rest, size));
    rows->text.rest = text_after(rows->text.rest, size);
}

bool rows_open(void *state, Input *input, Error *error)
{
    RowReader *rows = state;
    rows->text.input = input;
    rows->next_line = 1;
    rows->scan_size = MOST_SCAN_SIZE;
    rows->starts = memory_resize(NULL, CSV_SCAN_ROOM(MOST_SCAN_SIZE), sizeof *rows->starts);
    while (rows->text.rest.size < rows->offset && !rows->text.is_last) {
        if (text_reader_read(&rows->text, error) == TRACE_FAILED)
            return false;
    }
    take_text(rows, MIN(rows->offset, rows->text.rest.size));
    return csv_kernels_choose(&rows->kernels, error);
}

void rows_close(void *state)
{
    RowReader *rows = state;
    text_reader_close(&rows->text);
    free(rows->starts);
}

static void scan_run(RowReader *rows)
{
    const Text text = text_head(rows->text.rest, rows->scan_size);
    const CsvRun run =
        csv_scan(rows->kernels, rows->shape, rows->time_column(rows->layout), text, rows->starts);
    rows->run = (CsvRows){text.data, rows->starts, rows->shape.columns, run.rows};
    rows->run_has_line_breaks = run.lines != run.rows;
    rows->text.rest = text_after(rows->text.rest, run.size);
    rows->scan_size = MIN(2 * run.size + LEAST_SCAN_SIZE, (size_t)MOST_SCAN_SIZE);
}

static uint64_t lines_of_first(const RowReader *rows)
{
    const CsvRows run = rows->run;
    const Text row = {run.text + run.starts[0], (size_t)(run.starts[run.columns] - run.starts[0])};
    return csv_count_lines(rows->shape.dialect, row);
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
    const CsvRow *row = &rows->careful;
    const size_t count = row->record.field_count;
    if (!may_be_header(row) || !rows->is_header(row->fields, count, rows->layout))
        return false;
    if (row->kind != CSV_ROW_WHOLE || count > rows->shape.columns)
        rows->shape.columns = rows->shape.named_columns = count;
    return true;
}

/* Leaves a row of any kind but CSV_ROW_NEEDS_MORE and CSV_ROW_TOO_LONG in `careful`. */
static TraceStep take_carefully(RowReader *rows, Error *error)
{
    TextReader *text = &rows->text;
    CsvRow *row = &rows->careful;
    for (;;) {
        if (text->rest.size) {
            csv_take_row(rows->shape, text->rest, text->is_last, row);
            if (row->kind != CSV_ROW_NEEDS_MORE)
                break;
        }
        const TraceStep step = text->is_last ? TRACE_END : text_reader_read(text, error);
        if (step != TRACE_ENTRY)
            return step;
    }
    if (row->kind == CSV_ROW_TOO_LONG) {
        csv_refuse_long_row(input_name(text->input), rows->next_line, error);
        return TRACE_FAILED;
    }
    take_text(rows, row->record.size);
    rows->scan_size = MIN(MAX(rows->scan_size, 2 * row->record.size), (size_t)MOST_SCAN_SIZE);
    return TRACE_ENTRY;
}

static TraceStep judge_careful(const RowReader *rows, Error *error)
{
    const CsvRow *row = &rows->careful;
    const size_t count = row->record.field_count, named = rows->shape.named_columns;
    if (row->kind == CSV_ROW_BAD_QUOTE)
        return trace_malformed(error, "a quoted field is not closed, or text follows its quote");
    if (row->kind != CSV_ROW_WHOLE)
        return trace_malformed(error, "the row has %s than %zu fields",
                               count && count < named ? "fewer" : "more", named);
    return TRACE_ENTRY;
}

TraceStep rows_read_on(RowReader *rows, uint64_t *line, Error *error)
{
    if (rows->run.count)
        rows->run = csv_rows_slice(rows->run, 1, rows->run.count - 1);
    for (;;) {
        const uint64_t first_line = rows->next_line;
        if (!rows->run.count && rows->text.rest.size)
            scan_run(rows);
        if (rows->run.count) {
            rows->next_line += lines_of_first(rows);
            *line = first_line;
            return TRACE_ENTRY;
        }
        const TraceStep step = take_carefully(rows, error);
        if (step != TRACE_ENTRY)
            return step;
        const CsvRowKind kind = rows->careful.kind;
        if (kind == CSV_ROW_BAD_QUOTE || (kind != CSV_ROW_BLANK && !take_header(rows))) {
            *line = first_line;
            return judge_careful(rows, error);
        }
    }
}
