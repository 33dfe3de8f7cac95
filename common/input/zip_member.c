#include "common/input/zip_member.h"

#include "common/crc32.h"
#include "common/file.h"
#include "common/input/file_stream.h"
#include "common/input/inflater.h"

#define PACKED_BLOCK_SIZE (64 * KIB)

/* The local header, which the name and the extra fields follow. */
enum { FLAGS = 6, METHOD = 8, CRC = 14, NAME_SIZE = 26, EXTRA_SIZE = 28, HEADER_SIZE = 30 };
enum { LONGEST_HEADER = 1024, METHOD_DEFLATE = 8, FLAG_CRC_FOLLOWS = 1 << 3 };

typedef struct {
    Stream stream;
    Stream *zip;
    InputRange packed;
    Inflater *inflater;
    uint32_t crc, expected_crc;
    bool crc_follows;
} ZipMember;

static uint32_t little_endian(const char *bytes, size_t size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | (uint8_t)bytes[size];
    return value;
}

/* The header that reaches exactly to the end of `before`, or null. */
static const char *find_header(Text before)
{
    for (size_t size = HEADER_SIZE; size <= before.size; size++) {
        const char *header = before.data + before.size - size;
        if (memcmp(header, "PK\3\4", 4) == 0 && HEADER_SIZE + little_endian(header + NAME_SIZE, 2) +
                                                        little_endian(header + EXTRA_SIZE, 2) ==
                                                    size)
            return header;
    }
    return NULL;
}

/* Marks the zip too, or it would be told of again when libarchive gets there. */
static bool ends_early(ZipMember *member, Error *error)
{
    member->zip->was_cut = true;
    return stream_damaged(&member->stream, "the zip data ends early", error);
}

static bool check_crc(ZipMember *member, Error *error)
{
    Stream *stream = &member->stream;
    bool is_right = member->crc == member->expected_crc;
    if (!is_right && member->crc_follows) {
        char after[8];
        const uint64_t end = member->packed.start + stream_position(stream->inner) -
                             inflater_excess(member->inflater);
        const ssize_t got = file_read(member->packed.fd, after, sizeof after, (off_t)end);
        if (got < 0)
            return error_errno(error, "%s: cannot read", stream->name);
        if ((size_t)got < sizeof after)
            return ends_early(member, error);
        /* The signature before it is optional. */
        is_right = member->crc == little_endian(after, 4) ||
                   (memcmp(after, "PK\7\10", 4) == 0 && member->crc == little_endian(after + 4, 4));
    }
    stream->has_ended = true;
    return is_right || stream_damaged(stream, "the zip checksum is wrong", error);
}

static bool produce(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    ZipMember *member = (ZipMember *)stream;
    Text packed;
    if (!stream_peek(stream->inner, 1, PACKED_BLOCK_SIZE, &packed, error))
        return false;
    Text rest = packed;
    const InflateStatus status =
        inflater_run(member->inflater, &rest, buffer, (uint32_t)MIN(capacity, INT32_MAX), size);
    stream_take(stream->inner, packed.size - rest.size);
    member->crc = crc32_extend(member->crc, (Text){buffer, *size});
    if (status == INFLATE_MEMBER_ENDED)
        return check_crc(member, error);
    if (status != INFLATE_GOES_ON)
        return stream_damaged(stream, "the zip data is invalid", error);
    return packed.size || *size || ends_early(member, error);
}

static void release(Stream *stream)
{
    inflater_free(((ZipMember *)stream)->inflater);
}

Stream *zip_member_open(Stream *zip, InputRange range, uint64_t start)
{
    static const StreamOps ops = {.produce = produce, .release = release};
    char before[LONGEST_HEADER];
    const size_t size = (size_t)MIN(sizeof before, start - range.start);
    if (start >= range.end ||
        file_read(range.fd, before, size, (off_t)(start - size)) != (ssize_t)size)
        return NULL;
    const char *header = find_header((Text){before, size});
    if (!header || little_endian(header + METHOD, 2) != METHOD_DEFLATE)
        return NULL;
    const uint32_t crc = little_endian(header + CRC, 4);
    const bool crc_follows = little_endian(header + FLAGS, 2) & FLAG_CRC_FOLLOWS;
    /* Some writers have the checksum only in the index. */
    if (!crc && !crc_follows)
        return NULL;
    ZipMember *member = NEW(ZipMember);
    member->packed = (InputRange){range.fd, start, range.end};
    member->stream = stream_over(file_stream_part(zip, member->packed), &ops);
    member->zip = zip;
    member->inflater = inflater_new(FRAMING_NONE);
    member->expected_crc = crc;
    member->crc_follows = crc_follows;
    return &member->stream;
}
