/* The thin layer over msgpack-c that the summary's encoders and decoders share. */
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

/* Each of these is false if the object is null or of another type. */

static inline bool unpack_uint(const msgpack_object *object, uint64_t *value)
{
    if (!object || object->type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return false;
    *value = object->via.u64;
    return true;
}

static inline bool unpack_at_most(const msgpack_object *object, int64_t largest, int64_t *value)
{
    uint64_t number;
    if (!unpack_uint(object, &number) || number > (uint64_t)largest)
        return false;
    *value = (int64_t)number;
    return true;
}

static inline bool unpack_bool(const msgpack_object *object, bool *value)
{
    if (!object || object->type != MSGPACK_OBJECT_BOOLEAN)
        return false;
    *value = object->via.boolean;
    return true;
}

static inline bool unpack_text(const msgpack_object *object, Text *text)
{
    if (!object || object->type != MSGPACK_OBJECT_STR)
        return false;
    *text = (Text){object->via.str.ptr, object->via.str.size};
    return true;
}

static inline bool unpack_binary(const msgpack_object *object, Text *bytes)
{
    if (!object || object->type != MSGPACK_OBJECT_BIN)
        return false;
    *bytes = (Text){object->via.bin.ptr, object->via.bin.size};
    return true;
}

/* An array of at least `least` items. */
static inline bool unpack_array(const msgpack_object *object, size_t least,
                                msgpack_object_array *array)
{
    if (!object || object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size < least)
        return false;
    *array = object->via.array;
    return true;
}

static inline bool is_nil(const msgpack_object *object)
{
    return object && object->type == MSGPACK_OBJECT_NIL;
}

/* The value under a key; null if there is none, or `map` is no map. */
static inline const msgpack_object *unpack_member(const msgpack_object *map, const char *key)
{
    for (size_t i = 0; map && map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        Text name;
        if (unpack_text(&map->via.map.ptr[i].key, &name) && text_is(name, key))
            return &map->via.map.ptr[i].val;
    }
    return NULL;
}
