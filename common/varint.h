/* Unsigned LEB128: seven bits a byte, lowest first, with the top bit set on all but the last. */
#pragma once

#include "common/buffer.h"

enum { VARINT_MAX_SIZE = 10 };

/* Returns the end of what it wrote. */
static inline char *varint_put(char *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    return at;
}

static inline void varint_append(Buffer *out, uint64_t value)
{
    char *at = buffer_reserve(out, VARINT_MAX_SIZE);
    out->size += (size_t)(varint_put(at, value) - at);
}

/* Takes one off the front of `rest`. False if it is cut off or needs more than 64 bits. */
static inline bool varint_take(Text *rest, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; rest->size; shift += 7) {
        const uint8_t byte = (uint8_t)*rest->data++;
        rest->size--;
        if (shift == 63 && byte > 1)
            return false;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}
