/* The inflater, on zlib. */
#include "common/input/inflater.h"

#ifndef HAVE_ISAL

#define ZLIB_CONST
#include <zlib.h>

#include "common/memory.h"

enum { GZIP_ONLY = 16 }; /* added to the window's size in bits */

struct Inflater {
    z_stream state;
};

Inflater *inflater_new(Framing framing)
{
    Inflater *inflater = NEW(Inflater);
    const int window = framing == FRAMING_GZIP ? MAX_WBITS + GZIP_ONLY : -MAX_WBITS;
    if (inflateInit2(&inflater->state, window) != Z_OK)
        memory_exhausted();
    return inflater;
}

void inflater_free(Inflater *inflater)
{
    inflateEnd(&inflater->state);
    free(inflater);
}

InflateStatus inflater_run(Inflater *inflater, Text *packed, char *buffer, uint32_t capacity,
                           size_t *size)
{
    z_stream *state = &inflater->state;
    const uint32_t offered = (uint32_t)MIN(packed->size, UINT32_MAX);
    state->next_in = (const Bytef *)packed->data;
    state->avail_in = offered;
    state->next_out = (Bytef *)buffer;
    state->avail_out = capacity;
    const int result = inflate(state, Z_NO_FLUSH);
    *packed = text_after(*packed, offered - state->avail_in);
    *size = capacity - state->avail_out;

    if (result == Z_MEM_ERROR)
        memory_exhausted();
    if (result == Z_OK || result == Z_BUF_ERROR)
        return INFLATE_GOES_ON;
    if (result != Z_STREAM_END)
        return state->msg && strstr(state->msg, "check") ? INFLATE_BAD_CHECKSUM : INFLATE_BAD_DATA;
    inflateReset(state);
    return INFLATE_MEMBER_ENDED;
}

size_t inflater_excess(const Inflater *inflater)
{
    return 0;
}

#endif
