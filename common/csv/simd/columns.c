/* Describes a column to the kernels, by what its first row looks like. */
#include "common/csv/simd.h"

enum { WORD_SIZE = 8, LOW_DIGITS_LIMIT = 100000000 };

CsvNumbers csv_numbers_like_first(CsvDialect dialect, CsvRows rows, size_t column, uint32_t scale)
{
    const Text field = csv_rows_field(rows, 0, column);
    return (CsvNumbers){
        .column = column,
        .separator = (char)(column ? dialect.delimiter : dialect.line_end),
        .is_quoted = field.size && field.data[0] == '"',
        .ends_in_cr = field.size && field.data[field.size - 1] == '\r',
        .scale = scale,
    };
}

/* Requires the `size` bytes that end `distance` bytes before the field's end. */
static void add_anchor(CsvStamps *stamps, const char *bytes_end, size_t size, size_t distance)
{
    uint64_t mask = 0, expected = 0;
    memset((char *)&mask + WORD_SIZE - size, 0xff, size);
    memcpy((char *)&expected + WORD_SIZE - size, bytes_end - size, size);
    stamps->anchors[stamps->anchor_count].distance = distance + WORD_SIZE;
    stamps->anchors[stamps->anchor_count].mask = mask;
    stamps->anchors[stamps->anchor_count++].expected = expected;
}

bool csv_stamps_like_first(CsvDialect dialect, CsvRows rows, size_t column, CsvStamps *stamps,
                           uint64_t *number)
{
    const CsvNumbers form = csv_numbers_like_first(dialect, rows, column, 1);
    const Text field = csv_rows_field(rows, 0, column);
    const size_t suffix_size = (size_t)form.is_quoted + form.ends_in_cr;
    if (field.size <= WORD_SIZE + suffix_size + form.is_quoted)
        return false;
    const Text digits = {field.data + form.is_quoted, field.size - suffix_size - form.is_quoted};
    if (digits.size > 19 || !text_to_uint(digits, number))
        return false;
    *stamps = (CsvStamps){
        .column = column, .suffix_size = suffix_size, .base = *number - *number % LOW_DIGITS_LIMIT};
    /* From the separator, which shows that a field starts there, to the last eight digits. */
    char prefix[2 * WORD_SIZE] = {form.separator};
    size_t size = 1 + field.size - suffix_size - WORD_SIZE;
    memcpy(prefix + 1, field.data, size - 1);
    for (size_t distance = suffix_size + WORD_SIZE; size; distance += WORD_SIZE) {
        add_anchor(stamps, prefix + size, MIN(size, WORD_SIZE), distance);
        size -= MIN(size, WORD_SIZE);
    }
    if (suffix_size)
        add_anchor(stamps, field.data + field.size, suffix_size, 0);
    return true;
}
