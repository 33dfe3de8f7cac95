#include "common/csv/record.h"

#include "common/word.h"

static bool is_padding(CsvDialect dialect, char byte)
{
    return (byte == ' ' || byte == '\t' || byte == '\r') && byte != dialect.delimiter &&
           byte != dialect.line_end;
}

static size_t skip_padding(CsvDialect dialect, Text text, size_t at)
{
    while (at < text.size && is_padding(dialect, text.data[at]))
        at++;
    return at;
}

static bool ends_field(CsvDialect dialect, char byte)
{
    return byte == dialect.delimiter || byte == dialect.line_end;
}

/* Moves `at` from an opening quote to just past the closing one. */
static bool skip_quoted(Text text, size_t *at)
{
    do {
        const char *quote = memchr(text.data + *at + 1, '"', text.size - *at - 1);
        if (!quote)
            return false;
        *at = (size_t)(quote - text.data) + 1;
    } while (*at < text.size && text.data[*at] == '"');
    return true;
}

/* Splits a whole record that has no quote, a word at a time. False for any other. */
static bool split_plain(CsvDialect dialect, Text text, Text *fields, size_t capacity,
                        CsvRecord *record)
{
    size_t count = 0, start = 0;
    for (size_t base = 0; base + WORD_SIZE <= text.size; base += WORD_SIZE) {
        const uint64_t word = word_load(text.data + base);
        uint64_t marks = word_equal(word, dialect.delimiter) | word_equal(word, dialect.line_end) |
                         word_equal(word, '"');
        for (; marks; marks &= marks - 1) {
            const size_t at = base + word_first(marks);
            if (text.data[at] == '"' || count == capacity)
                return false;
            fields[count++] = (Text){text.data + start, at - start};
            start = at + 1;
            if (text.data[at] == dialect.line_end) {
                *record = (CsvRecord){start, count, true};
                return true;
            }
        }
    }
    return false;
}

static CsvStatus split_fields(CsvDialect dialect, Text text, bool is_last, Text *fields,
                              size_t capacity, CsvRecord *record)
{
    for (size_t count = 0, start = 0; count < capacity;) {
        size_t at = skip_padding(dialect, text, start);
        if (at < text.size && text.data[at] == '"') {
            if (!skip_quoted(text, &at))
                return is_last ? CSV_BAD_QUOTE : CSV_NEEDS_MORE;
            at = skip_padding(dialect, text, at);
            if (at < text.size && !ends_field(dialect, text.data[at]))
                return CSV_BAD_QUOTE;
        }
        while (at < text.size && !ends_field(dialect, text.data[at]))
            at++;
        if (at == text.size && !is_last)
            return CSV_NEEDS_MORE;
        fields[count++] = (Text){text.data + start, at - start};
        if (at == text.size || text.data[at] == dialect.line_end) {
            *record = (CsvRecord){MIN(at + 1, text.size), count, at < text.size};
            return CSV_RECORD;
        }
        start = at + 1;
    }
    return CSV_TOO_MANY_FIELDS;
}

size_t csv_line_size(CsvDialect dialect, Text text)
{
    const char *end = text.size ? memchr(text.data, dialect.line_end, text.size) : NULL;
    return end ? (size_t)(end - text.data) + 1 : text.size;
}

CsvStatus csv_split_record(CsvDialect dialect, Text text, bool is_last, Text *fields,
                           size_t capacity, CsvRecord *record)
{
    /* Nothing past the limit is looked at, so the verdict cannot depend on how much was read. */
    const bool is_clipped = text.size > CSV_RECORD_LIMIT;
    text = text_head(text, CSV_RECORD_LIMIT);
    is_last = is_last && !is_clipped;
    if (split_plain(dialect, text, fields, capacity, record))
        return CSV_RECORD;
    const CsvStatus status = split_fields(dialect, text, is_last, fields, capacity, record);
    if (status == CSV_RECORD || (status == CSV_NEEDS_MORE && !is_clipped))
        return status;
    const size_t size = csv_line_size(dialect, text);
    *record = (CsvRecord){size, 0, size && text.data[size - 1] == dialect.line_end};
    if (!record->is_terminated && !is_last)
        return is_clipped ? CSV_TOO_LONG : CSV_NEEDS_MORE;
    return status == CSV_NEEDS_MORE ? CSV_BAD_QUOTE : status;
}

bool csv_is_blank(CsvDialect dialect, Text line)
{
    for (size_t i = 0; i < line.size; i++) {
        const char byte = line.data[i];
        if (byte == '"' && i + 1 < line.size && line.data[i + 1] == '"')
            i++;
        else if (!is_padding(dialect, byte) && !ends_field(dialect, byte) && byte != '\n')
            return false;
    }
    return true;
}

static bool is_quoted(Text trimmed)
{
    return trimmed.size >= 2 && trimmed.data[0] == '"' && trimmed.data[trimmed.size - 1] == '"';
}

Text csv_field_bare(Text raw)
{
    raw = text_trim(raw);
    return is_quoted(raw) ? text_trim((Text){raw.data + 1, raw.size - 2}) : raw;
}

Text csv_field_value(Text raw, Buffer *scratch)
{
    raw = text_trim(raw);
    if (!is_quoted(raw))
        return raw;
    const Text inner = {raw.data + 1, raw.size - 2};
    if (!memchr(inner.data, '"', inner.size))
        return inner;
    scratch->size = 0;
    char *value = buffer_reserve(scratch, inner.size);
    for (size_t i = 0; i < inner.size; i += inner.data[i] == '"' ? 2 : 1)
        value[scratch->size++] = inner.data[i];
    return buffer_text(scratch);
}

void csv_append_field(Buffer *out, Text value)
{
    bool needs_quotes = false;
    for (size_t i = 0; i < value.size; i++) {
        const char byte = value.data[i];
        needs_quotes |= byte == ',' || byte == '"' || byte == '\n' || byte == '\r';
    }
    if (!needs_quotes) {
        buffer_append(out, value);
        return;
    }
    buffer_append_byte(out, '"');
    for (size_t i = 0; i < value.size; i++) {
        if (value.data[i] == '"')
            buffer_append_byte(out, '"');
        buffer_append_byte(out, value.data[i]);
    }
    buffer_append_byte(out, '"');
}

char csv_find_line_end(Text head)
{
    bool is_quoted_text = false;
    for (size_t i = 0; i < head.size; i++) {
        is_quoted_text ^= head.data[i] == '"';
        if (is_quoted_text || (head.data[i] != '\r' && head.data[i] != '\n'))
            continue;
        /* Text mode on Windows can turn CRLF into CR CR LF. */
        while (i + 1 < head.size && head.data[i] == '\r')
            i++;
        return head.data[i] == '\n' ? '\n' : '\r';
    }
    return '\n';
}
