#include "common/input/gzip.h"

#include "common/input/inflater.h"

#define PACKED_BLOCK_SIZE (64 * KIB)

typedef struct {
    Stream stream;
    Inflater *inflater;
    bool is_between_members;
} GzipStream;

/* After a member come more members, or the zeros with which tapes and tar pad a file. */
static bool find_member(GzipStream *gzip, Text packed, Error *error)
{
    size_t zeros = 0;
    while (zeros < packed.size && packed.data[zeros] == 0)
        zeros++;
    stream_take(gzip->stream.inner, zeros);
    gzip->stream.has_ended = packed.size == 0;
    gzip->is_between_members = zeros == packed.size;
    if (!gzip->is_between_members && packed.data[zeros] != '\x1f')
        return stream_damaged(&gzip->stream, "other bytes follow the gzip data", error);
    return true;
}

static bool produce(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    GzipStream *gzip = (GzipStream *)stream;
    Text packed;
    if (!stream_peek(stream->inner, 1, PACKED_BLOCK_SIZE, &packed, error))
        return false;
    if (gzip->is_between_members)
        return find_member(gzip, packed, error);

    Text rest = packed;
    const InflateStatus status =
        inflater_run(gzip->inflater, &rest, buffer, (uint32_t)MIN(capacity, INT32_MAX), size);
    stream_take(stream->inner, packed.size - rest.size);
    gzip->is_between_members = status == INFLATE_MEMBER_ENDED;
    if (status == INFLATE_BAD_CHECKSUM)
        return stream_damaged(stream, "the gzip checksum is wrong", error);
    if (status == INFLATE_BAD_DATA)
        return stream_damaged(stream, "the gzip data is invalid", error);
    if (status == INFLATE_GOES_ON && packed.size == 0 && *size == 0)
        return stream_damaged(stream, "the gzip data ends early", error);
    return true;
}

static void release(Stream *stream)
{
    inflater_free(((GzipStream *)stream)->inflater);
}

Stream *gzip_open(Stream *packed)
{
    static const StreamOps ops = {.produce = produce, .release = release};
    GzipStream *gzip = NEW(GzipStream);
    gzip->stream = stream_over(packed, &ops);
    gzip->inflater = inflater_new(FRAMING_GZIP);
    return &gzip->stream;
}
