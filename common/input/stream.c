#include "common/input/stream.h"

Stream stream_over(Stream *inner, const StreamOps *ops)
{
    return (Stream){.ops = ops,
                    .origin = inner->origin,
                    .name = inner->name,
                    .inner = inner,
                    .is_member = inner->is_member};
}

void stream_close(Stream *stream)
{
    while (stream) {
        Stream *inner = stream->inner;
        if (stream->ops->release)
            stream->ops->release(stream);
        buffer_free(&stream->ahead);
        free(stream);
        stream = inner;
    }
}

static Text unread(const Stream *stream)
{
    return text_after(buffer_text(&stream->ahead), stream->ahead_taken);
}

static bool produce(Stream *stream, char *buffer, size_t capacity, size_t *total, Error *error)
{
    size_t size = 0;
    if (!stream->ops->produce(stream, buffer, capacity, &size, error))
        return false;
    stream->produced += size;
    *total += size;
    return true;
}

bool stream_peek(Stream *stream, size_t least, size_t wanted, Text *bytes, Error *error)
{
    Buffer *ahead = &stream->ahead;
    while (unread(stream).size < least && !stream->has_ended) {
        buffer_drop(ahead, stream->ahead_taken);
        stream->ahead_taken = 0;
        const size_t room = MAX(least, wanted) - ahead->size;
        if (!produce(stream, buffer_reserve(ahead, room), room, &ahead->size, error))
            return false;
    }
    *bytes = unread(stream);
    return true;
}

bool stream_await(Stream *stream, size_t wanted, int patience_ms, size_t *ready, Error *error)
{
    *ready = wanted;
    for (Text bytes = unread(stream);
         stream->ops->await && bytes.size < wanted && !stream->has_ended; patience_ms = 0) {
        if (!stream->ops->await(stream, patience_ms)) {
            *ready = bytes.size;
            break;
        }
        if (!stream_peek(stream, bytes.size + 1, wanted, &bytes, error))
            return false;
    }
    return true;
}

void stream_take(Stream *stream, size_t size)
{
    stream->ahead_taken += size;
}

bool stream_read(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    const Text early = text_head(unread(stream), capacity);
    if (early.size)
        memcpy(buffer, early.data, early.size);
    stream_take(stream, early.size);
    *size = early.size;
    while (*size < capacity && !stream->has_ended) {
        if (!produce(stream, buffer + *size, capacity - *size, size, error))
            return false;
    }
    return true;
}

uint64_t stream_position(const Stream *stream)
{
    return stream->produced - unread(stream).size;
}

bool stream_locate(const Stream *stream, InputRange *range)
{
    return stream->ops->locate && stream->ops->locate(stream, range);
}

bool stream_damaged(Stream *stream, const char *cause, Error *error)
{
    if (!stream->origin->settings->salvage)
        return error_set(error, "%s: damaged or cut off (%s); --salvage keeps what can be read%s",
                         stream->name, cause, stream_skip_hint(stream));
    /* A cut below shows as damage in every layer above it. */
    if (!stream->was_cut && !(stream->inner && stream->inner->was_cut))
        notice("%s: damaged or cut off (%s); keeping what could be read", stream->name, cause);
    stream->origin->was_salvaged = stream->was_cut = stream->has_ended = true;
    return true;
}

const char *stream_skip_hint(const Stream *stream)
{
    return stream->is_member ? ", and --skip GLOB leaves it out" : "";
}
