#include "common/summary/record_stream.h"

#include "common/summary/unpacker.h"

/* Small, since a merge may hold thousands of streams. */
#define LEAST_READ (16 * KIB)

bool record_stream_peek(RecordStream *stream, size_t size, Text *head)
{
    Buffer *bytes = &stream->bytes;
    if (bytes->size - stream->taken < size) {
        buffer_drop(bytes, stream->taken);
        stream->taken = 0;
        const size_t wanted = MAX(MAX(size - bytes->size, bytes->size / 4), LEAST_READ);
        const ssize_t got =
            file_read(stream->fd, buffer_reserve(bytes, wanted), wanted, stream->offset);
        if (got < 0)
            return false;
        bytes->size += (size_t)got;
        if (stream->offset != FILE_STREAM)
            stream->offset += got;
    }
    *head = record_stream_held(stream);
    return true;
}

RecordStatus record_stream_peek_record(RecordStream *stream, Text *record)
{
    ValueWalk walk = {.values = 1};
    Text held = {0};
    while (walk.values || walk.size > held.size) {
        const size_t wanted = held.size + 1;
        if (!record_stream_peek(stream, wanted, &held))
            return RECORD_READ_FAILED;
        if (held.size < wanted)
            return RECORD_CUT_OFF;
        if (!value_walk_on(&walk, held))
            return RECORD_INVALID;
    }
    *record = text_head(held, walk.size);
    return RECORD_READ;
}

Text record_stream_held(const RecordStream *stream)
{
    return text_after(buffer_text(&stream->bytes), stream->taken);
}

Text record_stream_take(RecordStream *stream, size_t size)
{
    const Text record = text_head(record_stream_held(stream), size);
    stream->taken += size;
    stream->position += size;
    return record;
}

void record_stream_hand_over(RecordStream *stream, Buffer *keeper)
{
    Buffer next = *keeper;
    next.size = 0;
    buffer_append(&next, record_stream_held(stream));
    *keeper = stream->bytes;
    stream->bytes = next;
    stream->taken = 0;
}

void record_stream_rest(RecordStream *stream)
{
    if (stream->offset == FILE_STREAM || stream->bytes.capacity <= 4 * LEAST_READ)
        return;
    stream->offset -= (off_t)record_stream_held(stream).size;
    stream->taken = 0;
    buffer_free(&stream->bytes);
}
