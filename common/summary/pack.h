/* Appends msgpack values to a Buffer, and names what a summary's writer and reader agree on. */
#pragma once

#include <msgpack.h>

#include "common/buffer.h"

#define SUMMARY_FORMAT_NAME "tspipe-summary"

/* The trailer ends in its CRC-32, always written as a five-byte uint 32. */
enum { PACKED_CRC_SIZE = 5 };

static inline int pack_into_buffer(void *buffer, const char *bytes, size_t size)
{
    buffer_append(buffer, (Text){bytes, size});
    return 0;
}

#define PACK(out, kind, ...) \
    msgpack_pack_##kind(&(msgpack_packer){out, pack_into_buffer}, ##__VA_ARGS__)

static inline void pack_uint(Buffer *out, uint64_t value)
{
    PACK(out, uint64, value);
}

static inline void pack_nil(Buffer *out)
{
    PACK(out, nil);
}

static inline void pack_bool(Buffer *out, bool value)
{
    if (value)
        PACK(out, true);
    else
        PACK(out, false);
}

static inline void pack_array(Buffer *out, size_t count)
{
    PACK(out, array, count);
}

static inline void pack_map(Buffer *out, size_t count)
{
    PACK(out, map, count);
}

static inline void pack_text(Buffer *out, Text text)
{
    PACK(out, str, text.size);
    buffer_append(out, text);
}

static inline void pack_binary(Buffer *out, Text bytes)
{
    PACK(out, bin, bytes.size);
    buffer_append(out, bytes);
}

static inline void pack_key(Buffer *out, const char *key)
{
    pack_text(out, text_of(key));
}
