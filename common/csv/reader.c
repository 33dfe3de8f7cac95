#include "common/csv/reader.h"

#include <inttypes.h>

#define READ_SIZE (64 * KIB)

bool csv_refuse_long_row(const char *name, uint64_t line, Error *error)
{
    return error_set(error, "%s:%" PRIu64 ": this row is longer than the limit of %zu MB", name,
                     line, CSV_RECORD_LIMIT / MIB);
}

/* Doubles what is held, so that a long record is scanned only a few times. */
static bool read_more(CsvReader *reader, size_t at_least, Error *error)
{
    buffer_drop(&reader->text, reader->taken);
    reader->taken = 0;
    const size_t wanted = MAX(at_least, reader->text.size);
    size_t size;
    if (!input_read(reader->input, buffer_reserve(&reader->text, wanted), wanted, &size, error))
        return false;
    reader->text.size += size;
    reader->is_last = size < wanted;
    return true;
}

bool csv_reader_open(CsvReader *reader, Input *input, CsvShape shape, size_t skip, Error *error)
{
    *reader = (CsvReader){.input = input, .shape = shape};
    if (!read_more(reader, MAX(skip, READ_SIZE), error))
        return false;
    const Text skipped = text_head(buffer_text(&reader->text), skip);
    reader->taken = skipped.size;
    reader->next_line = 1 + csv_count_lines(shape.dialect, skipped);
    return true;
}

bool csv_reader_next(CsvReader *reader, bool *has_row, Error *error)
{
    CsvRow *row = &reader->row;
    for (;;) {
        const Text rest = text_after(buffer_text(&reader->text), reader->taken);
        *has_row = rest.size || !reader->is_last;
        if (!*has_row)
            return true;
        if (rest.size)
            csv_take_row(reader->shape, rest, reader->is_last, row);
        if (!rest.size || row->kind == CSV_ROW_NEEDS_MORE) {
            if (!read_more(reader, READ_SIZE, error))
                return false;
            continue;
        }
        reader->line = reader->next_line;
        if (row->kind == CSV_ROW_TOO_LONG)
            return csv_refuse_long_row(input_name(reader->input), reader->line, error);
        reader->taken += row->record.size;
        reader->next_line +=
            csv_count_lines(reader->shape.dialect, text_head(rest, row->record.size));
        if (row->kind != CSV_ROW_BLANK)
            return true;
    }
}

void csv_reader_close(CsvReader *reader)
{
    buffer_free(&reader->text);
}
