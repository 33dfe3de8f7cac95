#include "common/summary/record_stream.h"

/* Small, since a merge may hold thousands of streams. */
#define LEAST_READ (16 * KIB)

/* What the type bytes from 0xc0 to 0xdf announce. The others carry their length themselves. */
enum { FIRST_TYPE = 0xc0, NEVER_USED = 0xc1, LAST_TYPE = 0xdf };

typedef struct {
    uint8_t length_size;     /* bytes of the length that follows */
    uint8_t fixed_size;      /* bytes that follow besides */
    uint8_t values_per_item; /* 0 if the length counts bytes */
} Prefix;

static const Prefix prefixes[LAST_TYPE - FIRST_TYPE + 1] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, unused, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};

typedef struct {
    uint64_t size;   /* walked so far; may lie beyond the bytes at hand */
    uint64_t values; /* still to come */
} Walk;

/* Goes as far as the bytes allow. False at a byte that is no msgpack. */
static bool walk_on(Walk *state, Text bytes)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    Walk walk = *state;
    for (; walk.values && walk.size < bytes.size; walk.values--) {
        const uint8_t type = data[walk.size];
        if (type < 0x80 || type > LAST_TYPE) {
            walk.size++;
        } else if (type < 0xa0) {
            walk.size++;
            walk.values += (type & 0x0fU) << (type < 0x90);
        } else if (type < FIRST_TYPE) {
            walk.size += 1 + (type & 0x1fU);
        } else {
            const Prefix prefix = prefixes[type - FIRST_TYPE];
            if (type == NEVER_USED)
                return false;
            if (walk.size + prefix.length_size >= bytes.size)
                break;
            uint64_t length = 0;
            for (size_t i = 1; i <= prefix.length_size; i++)
                length = length << 8 | data[walk.size + i];
            walk.size +=
                1U + prefix.length_size + prefix.fixed_size + (prefix.values_per_item ? 0 : length);
            walk.values = add_saturating(walk.values, length * prefix.values_per_item);
        }
    }
    *state = walk;
    return true;
}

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
    *head = text_after(buffer_text(bytes), stream->taken);
    return true;
}

RecordStatus record_stream_next(RecordStream *stream, Text *record)
{
    Walk walk = {.values = 1};
    Text held = {0};
    while (walk.values || walk.size > held.size) {
        const size_t wanted = held.size + 1;
        if (!record_stream_peek(stream, wanted, &held))
            return RECORD_READ_FAILED;
        if (held.size < wanted)
            return RECORD_CUT_OFF;
        if (!walk_on(&walk, held))
            return RECORD_INVALID;
    }
    *record = text_head(held, walk.size);
    stream->taken += record->size;
    stream->position += record->size;
    return RECORD_READ;
}
