#include "reduce/csv/split.h"

static const Table *current_table(const Split *split)
{
    return &split->tables.items[split->tables.count - 1];
}

static void add_piece(Split *split, Piece piece)
{
    piece.offset = split->size;
    piece.table = split->tables.count - 1;
    LIST_PUSH(&split->pieces, piece);
    split->size += piece.size;
}

static void add_row(Split *split, Text row)
{
    add_piece(split, (Piece){.size = row.size,
                             .lines = csv_count_lines(current_table(split)->shape.dialect, row)});
}

/* Returns the bytes that the run covers. */
static size_t add_run(Split *split, const CsvKernels *kernels, Text text)
{
    const Table *table = current_table(split);
    const size_t first = split->starts.count;
    LIST_RESERVE(&split->starts, first + CSV_SCAN_ROOM(text.size));
    const CsvRun run =
        csv_scan(kernels, table->shape, (size_t)table->layout.position[JTL_TIMESTAMP], text,
                 split->starts.items + first);
    if (run.rows) {
        add_piece(split,
                  (Piece){.size = run.size, .lines = run.lines, .rows = run.rows, .starts = first});
        split->starts.count += run.rows * table->shape.columns + 1;
    }
    return run.size;
}

/* Where a header would begin in this line. `cat` glues one to a last row that has no line end, and
 * leaves a file's byte order mark before it. */
static size_t header_offset(Text line, size_t *mark_size)
{
    const char *mark = memmem(line.data, line.size, "\xef\xbb\xbf", 3);
    const char *name = memmem(line.data, line.size, "timeStamp", strlen("timeStamp"));
    *mark_size = mark ? 3 : 0;
    if (mark)
        return (size_t)(mark - line.data);
    const bool is_glued =
        name && name > line.data && name[-1] != '"' && name[-1] != ' ' &&
        (!text_contains(TEXT(CSV_DELIMITERS), (Text){name - 1, 1}) || is_digit(line.data[0]));
    return is_glued ? (size_t)(name - line.data) : 0;
}

static bool add_header(Split *split, const ReduceSettings *settings, Text line)
{
    const Table *table = current_table(split);
    size_t mark_size;
    const size_t offset = header_offset(line, &mark_size);
    TableStart start;
    if (!table_find_header(table->kind, settings, text_after(line, offset + mark_size), true,
                           &start) ||
        start.title_size)
        return false;
    split->has_other_line_ends =
        text_trim(text_after(line, offset + mark_size + start.rows_offset)).size;
    if (split->has_other_line_ends)
        return true;
    if (offset)
        add_row(split, text_head(line, offset));
    add_row(split, text_after(line, offset));
    start.table.shape.dialect.line_end = table->shape.dialect.line_end;
    LIST_PUSH(&split->tables, start.table);
    return true;
}

static bool may_be_header(const Table *table, const CsvRow *row)
{
    if (row->kind != CSV_ROW_WHOLE)
        return row->kind != CSV_ROW_BLANK;
    const Text stamp = csv_field_bare(jtl_field(&table->layout, row->fields, JTL_TIMESTAMP));
    return !stamp.size || !is_digit(stamp.data[0]);
}

/* False if no whole row is left. */
static bool add_careful_row(Split *split, const ReduceSettings *settings, bool is_last)
{
    const Table *table = current_table(split);
    const Text rest = text_after(split->text, split->size);
    CsvRow row;
    csv_take_row(table->shape, rest, is_last, &row);
    split->is_too_long = row.kind == CSV_ROW_TOO_LONG;
    if (split->is_too_long || row.kind == CSV_ROW_NEEDS_MORE)
        return false;
    const Text text = text_head(rest, row.record.size);
    if (!may_be_header(table, &row) || csv_line_size(table->shape.dialect, text) < text.size ||
        !add_header(split, settings, text))
        add_row(split, text);
    return !split->has_other_line_ends;
}

void split_text(Split *split, const ReduceSettings *settings, const Table *table, Text text,
                bool is_last)
{
    enum { LEAST_REACH = 512 };
    split->text = text;
    split->pieces.count = split->starts.count = split->tables.count = split->size = 0;
    split->is_too_long = split->has_other_line_ends = false;
    LIST_PUSH(&split->tables, *table);
    /* What is scanned past an odd row is wasted, so the reach follows the length of the runs. */
    for (size_t reach = CSV_MARK_LIMIT; split->size < text.size;) {
        const size_t covered =
            add_run(split, settings->kernels, text_head(text_after(text, split->size), reach));
        const size_t before = split->size;
        /* A run that fell well short of its reach was ended by an odd row. */
        if (covered < reach / 2 && before < text.size && !add_careful_row(split, settings, is_last))
            break;
        reach = MIN(MAX(4 * (covered + split->size - before), LEAST_REACH), CSV_MARK_LIMIT);
    }
}

void split_free(Split *split)
{
    free(split->pieces.items);
    free(split->starts.items);
    free(split->tables.items);
}
