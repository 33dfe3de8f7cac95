#include "replay/trace/format/lines.h"

#define READ_SIZE (64 * KIB)

bool lines_take(Text *rest, char line_end, Text *line)
{
    while (text_split(rest, line_end, line)) {
        *line = text_trim(*line);
        if (line->size)
            return true;
    }
    return false;
}

char lines_find_end(Text head)
{
    return text_contains(head, TEXT("\r")) && !text_contains(head, TEXT("\n")) ? '\r' : '\n';
}

/* Keeps `rest`, and reads on. The last line gets a line end, whether it has one or not. */
static bool read_more(LineReader *reader, Error *error)
{
    Buffer *buffer = &reader->buffer;
    buffer_drop(buffer, buffer->size - reader->rest.size);
    size_t size;
    if (!input_read(reader->input, buffer_reserve(buffer, READ_SIZE), READ_SIZE, &size, error))
        return false;
    buffer->size += size;
    reader->is_last = size < READ_SIZE;
    if (reader->is_last)
        buffer_append_byte(buffer, reader->line_end);
    reader->rest = buffer_text(buffer);
    return true;
}

TraceStep lines_refill(LineReader *reader, uint64_t *number, Error *error)
{
    if (reader->is_last)
        return TRACE_END;
    if (reader->rest.size < LINE_LIMIT)
        return read_more(reader, error) ? TRACE_ENTRY : TRACE_FAILED;
    for (Text skipped;
         text_split(&reader->rest, reader->line_end, &skipped) && !reader->rest.data;) {
        if (!read_more(reader, error))
            return TRACE_FAILED;
    }
    *number = ++reader->number;
    return trace_malformed(error, "the line is longer than the limit of %zu MB", LINE_LIMIT / MIB);
}

void lines_close(LineReader *reader)
{
    buffer_free(&reader->buffer);
}
