/* Each instruction set's kernels against the careful rules. */
#include <stdio.h>

#include "common/csv/scan.h"
#include "common/random.h"
#include "tests/support/unit.h"

static char memory[CSV_MARK_LIMIT + 2 * CSV_PADDING];
static uint16_t starts[CSV_SCAN_ROOM(CSV_MARK_LIMIT)];

/* The padding holds what would mislead a kernel that looked at it. */
static Text padded(Text text)
{
    for (size_t i = 0; i < sizeof memory; i++)
        memory[i] = "\",\n7"[i % 4];
    memory[CSV_PADDING - 1] = '\n';
    memcpy(memory + CSV_PADDING, text.data, text.size);
    return (Text){memory + CSV_PADDING, text.size};
}

static const char *pick(Random *random, const char *const *choices, size_t count)
{
    return choices[random_below(random, count)];
}

static void append_table(Buffer *text, Random *random, CsvShape shape, bool has_faults)
{
    static const char *const good[] = {
        "",
        "a",
        "word and word",
        "\"\"",
        "\"a,b;c\"",
        "\"two\nlines\r\n1,2,3\n\"",
        "\"say \"\"hi\"\"\"",
        "\"\"\"\"",
        "a rather long field that is sure to reach across the edge of a chunk of 64 bytes, or two"};
    static const char *const bad[] = {"\"", "a\"b", "\"a\"b", " \"a\"",   "\"a\" ",
                                      "\n", ",",    ";",      "\"a\"\rb", "\r"};
    const bool is_crlf = shape.dialect.line_end == '\n' && random_below(random, 2);
    for (uint64_t rows = 1 + random_below(random, 60); rows > 0; rows--) {
        buffer_printf(text, "%d", (int)random_below(random, 1000));
        for (size_t column = 1; column < shape.columns; column++) {
            const char *field =
                pick(random, good, COUNT_OF(good) - (shape.dialect.delimiter == ','));
            if (has_faults && !random_below(random, 40))
                field = pick(random, bad, COUNT_OF(bad));
            buffer_printf(text, "%c%s", shape.dialect.delimiter, field);
        }
        buffer_printf(text, "%s%c", is_crlf ? "\r" : "", shape.dialect.line_end);
    }
}

static void assert_careful_rules_agree(CsvShape shape, Text text, CsvRun run)
{
    static CsvRow row;
    const CsvRows rows = {text.data, starts, shape.columns, run.rows};
    size_t offset = 0;
    for (size_t i = 0; i < run.rows; i++, offset += row.record.size) {
        csv_take_row(shape, text_after(text, offset), false, &row);
        assert_int_equal(row.kind, CSV_ROW_WHOLE);
        for (size_t column = 0; column < shape.columns; column++) {
            assert_ptr_equal(csv_rows_field(rows, i, column).data, row.fields[column].data);
            assert_int_equal(csv_rows_field(rows, i, column).size, row.fields[column].size);
        }
    }
    assert_int_equal(run.size, offset);
    assert_int_equal(run.lines, csv_count_lines(shape.dialect, text_head(text, offset)));
}

static CsvRun checked_scan(const CsvKernels *kernels, CsvShape shape, Text text)
{
    /* Or a kernel that wrote too little would pass on the offsets of the one before. */
    memset(starts, 0, sizeof starts);
    const CsvRun run = csv_scan(kernels, shape, 0, text, starts);
    assert_careful_rules_agree(shape, text, run);
    return run;
}

static void test_runs_are_what_the_careful_rules_find(void **state)
{
    Random random = {1};
    Buffer table = {0};
    for (int round = 0; round < 1500; round++) {
        const size_t columns = 1 + random_below(&random, 30);
        const CsvShape shape = {{round % 3 ? ',' : ';', round % 7 ? '\n' : '\r'}, columns, columns};
        const bool is_clean = round % 2;
        table.size = 0;
        append_table(&table, &random, shape, !is_clean);
        const size_t size = is_clean ? table.size : 1 + random_below(&random, table.size);
        const Text text = padded(text_head(buffer_text(&table), MIN(size, CSV_MARK_LIMIT)));
        const CsvRun portable = csv_scan(csv_kernels_at(0), shape, 0, text, starts);
        if (is_clean && text.size == table.size)
            assert_int_equal(portable.size, text.size);
        for (size_t set = 0; csv_kernels_at(set); set++)
            assert_int_equal(checked_scan(csv_kernels_at(set), shape, text).rows, portable.rows);
    }
    buffer_free(&table);
}

/* Rows of empty fields and one of each size put any number of separators into a chunk. */
static void test_crowded_chunks(void **state)
{
    const CsvShape shape = {{',', '\n'}, 70, 70};
    Buffer table = {0};
    for (int digits = 1; digits <= 130; digits++) {
        buffer_printf(&table, "%0*d", digits, 7);
        for (size_t column = 1; column < shape.columns; column++)
            buffer_append(&table, TEXT(","));
        buffer_append(&table, TEXT("\n"));
    }
    const Text text = padded(buffer_text(&table));
    for (size_t set = 0; csv_kernels_at(set); set++)
        assert_int_equal(checked_scan(csv_kernels_at(set), shape, text).size, text.size);
    buffer_free(&table);
}

static const CsvShape three_columns = {{',', '\n'}, 3, 3};

static CsvRows scan_all(const CsvKernels *kernels, const Buffer *table, size_t digit_column)
{
    const Text text = padded(buffer_text(table));
    const CsvRun run = csv_scan(kernels, three_columns, digit_column, text, starts);
    assert_int_equal(run.size, text.size);
    return (CsvRows){text.data, starts, three_columns.columns, run.rows};
}

/* Rows with `numbers` in one column, in the given style, and a plain 1 in the others. */
static void append_column(Buffer *table, const char *const *numbers, size_t count, size_t column,
                          int style)
{
    table->size = 0;
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < 3; i++) {
            buffer_printf(table, i == column && style % 2 ? "\"%s\"" : "%s",
                          i == column ? numbers[row] : "1");
            buffer_printf(table, "%s", i < 2 ? "," : style / 2 ? "\r\n" : "\n");
        }
    }
}

static void test_numbers_are_right_or_left_alone(void **state)
{
    /* The first few are short enough for every style. */
    static const char *const numbers[] = {
        "0", "7",  "42", "999", "0012", "54321", "999999", "4294968", "12345678", "123456789",
        "",  " 1", "1 ", "-1",  "1.5",  "1e3",   "/",      ":",       "\xb1",     "12a4"};
    Buffer table = {0};
    uint64_t values[COUNT_OF(numbers) + CSV_VALUE_SLACK];
    for (size_t set = 0; csv_kernels_at(set); set++) {
        for (unsigned form = 0; form < 3 * 4 * 2; form++) {
            const size_t column = form % 3;
            const uint32_t scale = form < 12 ? 1 : 1000;
            append_column(&table, numbers, COUNT_OF(numbers), column, (int)(form / 3 % 4));
            const CsvRows rows = scan_all(csv_kernels_at(set), &table, (column + 1) % 3);
            const CsvNumbers described =
                csv_numbers_like_first(three_columns.dialect, rows, column, scale);
            assert_true(
                csv_kernels_at(set)->parse_numbers(csv_rows_slice(rows, 0, 5), &described, values));
            assert_false(csv_kernels_at(set)->parse_numbers(rows, &described, values));
            for (size_t row = 0; row < rows.count; row++) {
                uint64_t number;
                if (row >= 5 && values[row] == CSV_NOT_PLAIN)
                    continue;
                assert_true(text_to_uint(text_of(numbers[row]), &number));
                assert_int_equal(values[row], number * scale);
            }
        }
    }
    buffer_free(&table);
}

static void check_stamps(const CsvKernels *kernels, const char *high, unsigned form)
{
    static const char *const shapes[] = {"%s00000000", "%s99999999", "%s12345678",  "1%s12345678",
                                         "%s1234567",  "%s1234567x", "%s123456789", "0"};
    char stamps[COUNT_OF(shapes)][32];
    const char *texts[COUNT_OF(shapes)];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *slot = strstr(shapes[i], "%s");
        snprintf(stamps[i], sizeof stamps[i], "%.*s%s%s", slot ? (int)(slot - shapes[i]) : 1,
                 shapes[i], slot ? high : "", slot ? slot + 2 : "");
        texts[i] = stamps[i];
    }
    Buffer table = {0};
    append_column(&table, texts, COUNT_OF(texts), form % 3, (int)(form / 3));
    const CsvRows rows = scan_all(kernels, &table, (form + 1) % 3);
    CsvStamps described;
    uint64_t first, values[COUNT_OF(shapes) + CSV_VALUE_SLACK];
    assert_true(csv_stamps_like_first(three_columns.dialect, rows, form % 3, &described, &first));
    described.scale = 1;
    assert_false(kernels->parse_stamps(rows, &described, values));
    for (size_t row = 0; row < rows.count; row++)
        assert_int_equal(values[row], row < 3 ? strtoull(texts[row], NULL, 10) : CSV_NOT_PLAIN);
    buffer_free(&table);
}

static void test_stamps_are_right_or_left_alone(void **state)
{
    static const char *const highs[] = {"17", "17123", "17123456", "17123456789"};
    for (size_t set = 0; csv_kernels_at(set); set++) {
        for (unsigned form = 0; form < 3 * 4 * COUNT_OF(highs); form++)
            check_stamps(csv_kernels_at(set), highs[form / 12], form % 12);
    }
}

/* Row i has label i / 2 and, in turn, two numbers of one thread group. */
static void check_keys(const CsvKernels *kernels, KeyCache *cache)
{
    enum { ROWS = 240 };
    Buffer table = {0};
    for (int row = 0; row < ROWS; row++)
        buffer_printf(&table, "%0*d,Users 1-%d,%0*d\n", row / 4 * 2 + 1, 0, row * row,
                      row / 2 % 2 * 40 + 1, 7);
    const CsvRows rows = scan_all(kernels, &table, 0);
    void *found[ROWS];
    uint8_t variants[ROWS] = {0};
    for (size_t row = 0; row < ROWS; row += 2) {
        kernels->find_keys(csv_rows_slice(rows, row, 1), variants, cache, found);
        assert_null(found[0]);
        *(size_t *)key_cache_add(cache, sizeof row) = row;
    }
    kernels->find_keys(rows, variants, cache, found);
    for (size_t row = 0; row < ROWS; row++) {
        assert_non_null(found[row]);
        assert_int_equal(*(size_t *)found[row], row - row % 2);
        variants[row] = (uint8_t)(row % 3);
    }
    kernels->find_keys(rows, variants, cache, found);
    for (size_t row = 0; row < ROWS; row++)
        assert_int_equal(found[row] != NULL, variants[row] == 0);
    buffer_free(&table);
}

static void test_keys_ignore_only_the_thread_number(void **state)
{
    KeyCache cache = {0};
    for (size_t set = 0; csv_kernels_at(set); set++) {
        key_cache_reset(&cache);
        for (size_t column = 0; column < 3; column++)
            key_cache_use_column(&cache, column, column == 1);
        check_keys(csv_kernels_at(set), &cache);
    }
    key_cache_free(&cache);
}

static void test_the_choice_can_be_forced(void **state)
{
    const CsvKernels *kernels;
    Error error;
    for (size_t set = 0; csv_kernels_at(set); set++) {
        setenv("TSPIPE_SIMD", csv_kernels_at(set)->name, 1);
        assert_true(csv_kernels_choose(&kernels, &error));
        assert_ptr_equal(kernels, csv_kernels_at(set));
    }
    setenv("TSPIPE_SIMD", "mmx", 1);
    assert_false(csv_kernels_choose(&kernels, &error));
    assert_error_has(&error, "TSPIPE_SIMD=mmx");
    unsetenv("TSPIPE_SIMD");
    assert_true(csv_kernels_choose(&kernels, &error));
#ifdef __aarch64__
    assert_string_equal(kernels->name, "neon");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_runs_are_what_the_careful_rules_find),
        cmocka_unit_test(test_crowded_chunks),
        cmocka_unit_test(test_numbers_are_right_or_left_alone),
        cmocka_unit_test(test_stamps_are_right_or_left_alone),
        cmocka_unit_test(test_keys_ignore_only_the_thread_number),
        cmocka_unit_test(test_the_choice_can_be_forced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
