#include "common/csv/scan.h"

static size_t count_regular(CsvRows rows, char line_end, size_t digit_column)
{
    const uint16_t *starts = rows.starts;
    for (size_t row = 0; row < rows.count; row++, starts += rows.columns) {
        const char *field = rows.text + starts[digit_column];
        if (UNLIKELY(rows.text[starts[rows.columns] - 1] != line_end) ||
            (UNLIKELY(!is_digit(field[0])) &&
             !((field[0] == '"' || field[0] == ' ') && is_digit(field[1]))))
            return row;
    }
    return rows.count;
}

/* Two short rows can add up to the width of one. */
static size_t count_without_inner_line_end(CsvRows rows, char line_end)
{
    const uint16_t *starts = rows.starts;
    for (size_t row = 0; row < rows.count; row++, starts += rows.columns) {
        for (size_t column = 1; column < rows.columns; column++) {
            if (rows.text[starts[column] - 1] == line_end)
                return row;
        }
    }
    return rows.count;
}

CsvRun csv_scan(const CsvKernels *kernels, CsvShape shape, size_t digit_column, Text text,
                uint16_t *starts)
{
    const char line_end = shape.dialect.line_end;
    starts[0] = 0;
    const CsvMarks marks = kernels->mark(shape.dialect, text, starts + 1);
    CsvRows rows = {text.data, starts, shape.columns, marks.fields / shape.columns};
    rows.count = count_regular(rows, line_end, digit_column);
    if (rows.count != marks.row_ends)
        rows.count = count_without_inner_line_end(rows, line_end);
    CsvRun run = {
        .rows = rows.count, .size = starts[rows.count * rows.columns], .lines = rows.count};
    if (marks.quoted_ends) {
        const Text left = text_after(text_head(text, marks.size), run.size);
        run.lines = marks.row_ends + marks.quoted_ends - csv_count_lines(shape.dialect, left);
    }
    return run;
}
