/* Any bytes through the kernels of each instruction set that this CPU has. Each must find what the
 * portable ones do, and what they vouch for must be what the careful rules read. */
#include "common/csv/scan.h"
#include "tests/support/fuzz.h"

enum { MOST_COLUMNS = 8 };

static uint16_t starts[CSV_SCAN_ROOM(CSV_MARK_LIMIT)];

static void check_fields(CsvShape shape, Text text, CsvRun run)
{
    static CsvRow row;
    const CsvRows rows = {text.data, starts, shape.columns, run.rows};
    size_t offset = 0;
    for (size_t i = 0; i < run.rows; i++, offset += row.record.size) {
        csv_take_row(shape, text_after(text, offset), false, &row);
        require(row.kind == CSV_ROW_WHOLE);
        for (size_t column = 0; column < shape.columns; column++) {
            const Text field = csv_rows_field(rows, i, column);
            require(field.data == row.fields[column].data && field.size == row.fields[column].size);
        }
    }
    require(run.size == offset);
    require(run.lines == csv_count_lines(shape.dialect, text_head(text, offset)));
}

static void check_values(CsvRows rows, size_t column, uint64_t scale, const uint64_t *values,
                         bool are_all_plain)
{
    for (size_t row = 0; row < rows.count; row++) {
        uint64_t number;
        require(values[row] == CSV_NOT_PLAIN
                    ? !are_all_plain
                    : text_to_uint(csv_field_bare(csv_rows_field(rows, row, column)), &number) &&
                          values[row] == number * scale);
    }
}

static void check_numbers(const CsvKernels *kernels, CsvDialect dialect, CsvRows rows,
                          size_t column)
{
    uint64_t *values = memory_new(rows.count + CSV_VALUE_SLACK, sizeof *values), first;
    const CsvNumbers numbers = csv_numbers_like_first(dialect, rows, column, column % 2 ? 1000 : 1);
    check_values(rows, column, numbers.scale, values,
                 kernels->parse_numbers(rows, &numbers, values));
    CsvStamps stamps;
    if (csv_stamps_like_first(dialect, rows, column, &stamps, &first)) {
        stamps.scale = 1;
        check_values(rows, column, 1, values, kernels->parse_stamps(rows, &stamps, values));
    }
    free(values);
}

/* A row may only find what was stored for a row with the same fields. */
static void check_keys(const CsvKernels *kernels, CsvRows rows)
{
    KeyCache cache = {0};
    void *found[CSV_KEY_ROW_LIMIT];
    uint8_t variants[CSV_KEY_ROW_LIMIT] = {0};
    for (size_t row = 0; row < rows.count; row++)
        variants[row] = row % 5 == 4;
    key_cache_reset(&cache);
    for (size_t column = 0; column < rows.columns; column += 2)
        key_cache_use_column(&cache, column, false);
    for (size_t row = 0; row < rows.count; row++) {
        kernels->find_keys(csv_rows_slice(rows, row, 1), &variants[row], &cache, found);
        size_t *value = found[0] ? NULL : key_cache_add(&cache, sizeof row);
        if (value)
            *value = row;
    }
    kernels->find_keys(rows, variants, &cache, found);
    for (size_t row = 0; row < rows.count; row++) {
        require(!found[row] || variants[*(size_t *)found[row]] == variants[row]);
        for (size_t column = 0; found[row] && column < rows.columns; column += 2)
            require(text_equal(csv_rows_field(rows, row, column),
                               csv_rows_field(rows, *(size_t *)found[row], column)));
    }
    key_cache_free(&cache);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 || size > CSV_MARK_LIMIT)
        return 0;
    const size_t columns = 1 + data[0] % MOST_COLUMNS;
    const CsvShape shape = {
        {CSV_DELIMITERS[data[0] / 8 % 4], data[0] & 0x80 ? '\r' : '\n'}, columns, columns};
    /* With no more padding than is promised, and with bytes in it that would mislead. */
    char *memory = memory_new(size - 1 + 2 * CSV_PADDING, 1);
    for (size_t i = 0; i < size - 1 + 2 * CSV_PADDING; i++)
        memory[i] = "\",\n7"[i % 4];
    memory[CSV_PADDING - 1] = shape.dialect.line_end;
    const Text text = {memcpy(memory + CSV_PADDING, data + 1, size - 1), size - 1};
    const CsvRun portable = csv_scan(csv_kernels_at(0), shape, 0, text, starts);
    const CsvKernels *kernels;
    for (size_t set = 0; (kernels = csv_kernels_at(set)); set++) {
        /* Or a kernel that wrote too little would pass on the offsets of the one before. */
        memset(starts, 0, CSV_SCAN_ROOM(text.size) * sizeof *starts);
        const CsvRun run = csv_scan(kernels, shape, 0, text, starts);
        const CsvRows rows = {text.data, starts, columns, MIN(run.rows, CSV_KEY_ROW_LIMIT)};
        require(run.rows == portable.rows);
        check_fields(shape, text, run);
        for (size_t column = 0; rows.count && column < columns; column++)
            check_numbers(kernels, shape.dialect, rows, column);
        if (rows.count)
            check_keys(kernels, rows);
    }
    free(memory);
    return 0;
}
