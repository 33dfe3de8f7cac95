/* Takes msgpack values straight off their bytes. Windows are read this way, since building
 * msgpack-c's tree of objects for them costs more than all the rest of a report. */
#pragma once

#include <endian.h>

#include "common/text.h"

typedef struct {
    const uint8_t *at, *end;
} Unpacker;

enum {
    TYPE_FIXMAP = 0x80,
    TYPE_FIXARRAY = 0x90,
    TYPE_FIXSTR = 0xa0,
    TYPE_NIL = 0xc0,
    TYPE_FALSE = 0xc2,
    TYPE_TRUE = 0xc3,
    TYPE_BIN8 = 0xc4,
    TYPE_UINT8 = 0xcc,
    TYPE_INT8 = 0xd0,
    TYPE_STR8 = 0xd9,
    TYPE_ARRAY16 = 0xdc,
    TYPE_MAP16 = 0xde,
};

static inline size_t unpacker_left(const Unpacker *in)
{
    return (size_t)(in->end - in->at);
}

/* A walk over whole values of any type, which can go on when more bytes have come. */
typedef struct {
    uint64_t size;   /* walked so far; may lie beyond the bytes at hand */
    uint64_t values; /* still to come */
} ValueWalk;

/* Goes as far as the bytes allow. False at a byte that is no msgpack. */
bool value_walk_on(ValueWalk *state, Text bytes);

/* Each of these is false if the next value is cut off or of another type. It takes nothing of a
 * value of another type. */

static ALWAYS_INLINE bool unpacker_skip(Unpacker *in, uint64_t count)
{
    ValueWalk walk = {.values = count};
    if (count && (!value_walk_on(&walk, (Text){(const char *)in->at, unpacker_left(in)}) ||
                  walk.values || walk.size > unpacker_left(in)))
        return false;
    in->at += walk.size;
    return true;
}

static ALWAYS_INLINE bool unpacker_take_type(Unpacker *in, uint8_t type)
{
    const bool is_it = in->at < in->end && *in->at == type;
    in->at += is_it;
    return is_it;
}

/* The `kinds` types from `first` on are followed by a number of `least_size` bytes, twice as many,
 * and so on. */
static ALWAYS_INLINE bool unpacker_take_sized(Unpacker *in, unsigned first, unsigned kinds,
                                              unsigned least_size, uint64_t *value)
{
    if (in->at == in->end || *in->at - first >= kinds)
        return false;
    const unsigned size = least_size << (*in->at - first);
    uint64_t word = 0;
    if (LIKELY(unpacker_left(in) > sizeof word))
        memcpy(&word, in->at + 1, sizeof word);
    else if (unpacker_left(in) > size)
        memcpy(&word, in->at + 1, size);
    else
        return false;
    *value = be64toh(word) >> (64 - 8 * size);
    in->at += 1 + size;
    return true;
}

/* The `count` types from `first` on hold their number themselves. */
static ALWAYS_INLINE bool unpacker_take_fixed(Unpacker *in, unsigned first, unsigned count,
                                              uint64_t *value)
{
    if (in->at == in->end || *in->at - first >= count)
        return false;
    *value = *in->at++ - first;
    return true;
}

static ALWAYS_INLINE bool unpacker_take_uint(Unpacker *in, uint64_t *value)
{
    /* Other writers may give a positive number a signed type. */
    return unpacker_take_fixed(in, 0, TYPE_FIXMAP, value) ||
           unpacker_take_sized(in, TYPE_UINT8, 4, 1, value) ||
           (unpacker_left(in) > 1 && in->at[1] < 0x80 &&
            unpacker_take_sized(in, TYPE_INT8, 4, 1, value));
}

static ALWAYS_INLINE bool unpacker_take_bytes(Unpacker *in, uint64_t size, Text *bytes)
{
    if (size > unpacker_left(in))
        return false;
    *bytes = (Text){(const char *)in->at, size};
    in->at += size;
    return true;
}

static ALWAYS_INLINE bool unpacker_take_text(Unpacker *in, Text *text)
{
    uint64_t size;
    return (unpacker_take_fixed(in, TYPE_FIXSTR, 32, &size) ||
            unpacker_take_sized(in, TYPE_STR8, 3, 1, &size)) &&
           unpacker_take_bytes(in, size, text);
}

static ALWAYS_INLINE bool unpacker_take_binary(Unpacker *in, Text *bytes)
{
    uint64_t size;
    return unpacker_take_sized(in, TYPE_BIN8, 3, 1, &size) && unpacker_take_bytes(in, size, bytes);
}

/* The items follow. There are no more of them than bytes. */
static ALWAYS_INLINE bool unpacker_take_array(Unpacker *in, uint64_t *count)
{
    return (unpacker_take_fixed(in, TYPE_FIXARRAY, 16, count) ||
            unpacker_take_sized(in, TYPE_ARRAY16, 2, 2, count)) &&
           *count <= unpacker_left(in);
}

static ALWAYS_INLINE bool unpacker_take_map(Unpacker *in, uint64_t *count)
{
    return unpacker_take_fixed(in, TYPE_FIXMAP, 16, count) ||
           unpacker_take_sized(in, TYPE_MAP16, 2, 2, count);
}
