/* The careful rules of CSV, case by case. */
#include "common/csv/row.h"
#include "tests/support/unit.h"

static const CsvShape shape = {{',', '\n'}, 3, 3};
static CsvRow row;

static void test_verdicts(void **state)
{
    static const struct {
        const char *text;
        CsvRowKind kind;
        size_t size;
    } cases[] = {
        {"a,b,c\nd", CSV_ROW_WHOLE, 6},
        {"a,\"b\nb\",c\r\nd", CSV_ROW_WHOLE, 11},
        {"a,b\"b,c\nd", CSV_ROW_WHOLE, 8},
        {"a, \"b,b\" ,c\nd", CSV_ROW_WHOLE, 12},
        {"a,b,c,,\nd", CSV_ROW_WHOLE, 8},
        {"\nd", CSV_ROW_BLANK, 1},
        {" ,\"\",\r\nd", CSV_ROW_BLANK, 7},
        {"a,b\nd", CSV_ROW_FIELD_COUNT, 4},
        {"a,b,c,d\nd", CSV_ROW_FIELD_COUNT, 8},
        {"a,\"b\"b,c\nd", CSV_ROW_BAD_QUOTE, 9},
        {"a,\"b,c\nd,\"e\",f\n", CSV_ROW_BAD_QUOTE, 7},
        {"a,\"b\nb\"\nd", CSV_ROW_BAD_QUOTE, 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int is_last = 0; is_last < 2; is_last++) {
            csv_take_row(shape, text_of(cases[i].text), is_last, &row);
            assert_int_equal(row.kind, cases[i].kind);
            assert_int_equal(row.record.size, cases[i].size);
        }
    }
}

static void test_no_verdict_before_the_row_ends(void **state)
{
    const Text text = TEXT("a,\"b\"\"\n1,2,3\n\",\"c\"\r\n");
    for (size_t size = 1; size < text.size; size++) {
        csv_take_row(shape, text_head(text, size), false, &row);
        assert_int_equal(row.kind, CSV_ROW_NEEDS_MORE);
    }
    csv_take_row(shape, text, false, &row);
    assert_int_equal(row.kind, CSV_ROW_WHOLE);
}

static void test_what_is_written_reads_back(void **state)
{
    static const char *const values[] = {"plain", "", "a,b", "\"", "say \"hi\"", "two\r\nlines"};
    Buffer text = {0}, scratch = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        text.size = 0;
        buffer_append(&text, TEXT("a,"));
        csv_append_field(&text, text_of(values[i]));
        buffer_append(&text, TEXT(",c\n"));
        csv_take_row(shape, buffer_text(&text), false, &row);
        assert_int_equal(row.kind, CSV_ROW_WHOLE);
        assert_text_equal(csv_field_value(row.fields[1], &scratch), values[i]);
    }
    buffer_free(&text);
    buffer_free(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_verdicts),
        cmocka_unit_test(test_no_verdict_before_the_row_ends),
        cmocka_unit_test(test_what_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
