#include "replay/trace/format/lines.h"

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

bool lines_open(void *state, Input *input, Error *error)
{
    ((LineReader *)state)->text.input = input;
    return true;
}

void lines_close(void *state)
{
    text_reader_close(&((LineReader *)state)->text);
}

static TraceStep skip_long_line(LineReader *reader, Error *error)
{
    TextReader *text = &reader->text;
    for (Text skipped; !(text_split(&text->rest, reader->line_end, &skipped) && text->rest.data) &&
                       !text->is_last;) {
        if (text_reader_read(text, error) == TRACE_FAILED)
            return TRACE_FAILED;
    }
    reader->number++;
    return trace_malformed(error, "the line is longer than the limit of %zu MB", LINE_LIMIT / MIB);
}

TraceStep lines_refill(LineReader *reader, Text *line, Error *error)
{
    TextReader *text = &reader->text;
    if (text->rest.size >= LINE_LIMIT)
        return skip_long_line(reader, error);
    if (!text->is_last)
        return text_reader_read(text, error);
    if (!text->rest.size)
        return TRACE_END;
    *line = text_trim(text->rest);
    text->rest.size = 0;
    reader->number++;
    return TRACE_ENTRY;
}
