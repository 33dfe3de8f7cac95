#include "replay/trace/format/text_reader.h"

#include "common/csv/simd.h"

#define READ_SIZE (64 * KIB)

TraceStep text_reader_read(TextReader *reader, Error *error)
{
    if (reader->is_dry) {
        reader->is_dry = false;
        return TRACE_PAUSE;
    }
    /* Up to the next power of two, so that a long record is scanned only a few times, and one that
     * is over a limit is not read whole. */
    const size_t held = reader->rest.size;
    const size_t wanted =
        held < READ_SIZE ? READ_SIZE : (2 * (size_t)1 << (63 - __builtin_clzll(held))) - held;
    Buffer *buffer = &reader->buffer;
    if (held)
        memmove(buffer->data + CSV_PADDING, reader->rest.data, held);
    char *room = buffer_reserve(buffer, held + wanted + 2 * (size_t)CSV_PADDING) + CSV_PADDING;
    size_t ready, size;
    reader->rest = (Text){room, held};
    if (!input_await(reader->input, wanted, PIPE_PATIENCE_MS, &ready, error) ||
        !input_read(reader->input, room + held, ready, &size, error))
        return TRACE_FAILED;
    reader->rest.size += size;
    memset(buffer->data, 0, CSV_PADDING);
    memset(room + reader->rest.size, 0, CSV_PADDING);
    reader->is_last = size < ready;
    reader->is_dry = ready < wanted;
    return TRACE_ENTRY;
}

void text_reader_close(TextReader *reader)
{
    buffer_free(&reader->buffer);
}
