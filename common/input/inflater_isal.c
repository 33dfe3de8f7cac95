/* The inflater, on ISA-L. */
#include "common/input/inflater.h"

#ifdef HAVE_ISAL

#include <isa-l/igzip_lib.h>

#include "common/memory.h"

struct Inflater {
    struct inflate_state state;
    /* Read apart, since isal_inflate forgets a header that is split between two calls. */
    struct isal_gzip_header header;
    Framing framing;
    uint32_t excess;
    bool is_in_body;
};

static void begin_member(Inflater *inflater)
{
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag =
        inflater->framing == FRAMING_GZIP ? ISAL_GZIP_NO_HDR_VER : ISAL_DEFLATE;
    inflater->header = (struct isal_gzip_header){0};
    isal_gzip_header_init(&inflater->header);
    inflater->is_in_body = inflater->framing == FRAMING_NONE;
}

Inflater *inflater_new(Framing framing)
{
    Inflater *inflater = memory_resize(NULL, 1, sizeof *inflater); /* too large to zero idly */
    inflater->framing = framing;
    begin_member(inflater);
    return inflater;
}

void inflater_free(Inflater *inflater)
{
    free(inflater);
}

InflateStatus inflater_run(Inflater *inflater, Text *packed, char *buffer, uint32_t capacity,
                           size_t *size)
{
    struct inflate_state *state = &inflater->state;
    const uint32_t offered = (uint32_t)MIN(packed->size, UINT32_MAX);
    state->next_in = (uint8_t *)packed->data;
    state->avail_in = offered;
    state->next_out = (uint8_t *)buffer;
    state->avail_out = capacity;

    int result = ISAL_DECOMP_OK;
    if (!inflater->is_in_body) {
        result = isal_read_gzip_header(state, &inflater->header);
        inflater->is_in_body = result == ISAL_DECOMP_OK;
    }
    if (inflater->is_in_body)
        result = isal_inflate(state);
    /* Where bare data ends, newer releases give back what they read ahead, even in an earlier call.
     * Older ones leave it in `read_in`. */
    const uint32_t unused = MIN(state->avail_in, offered);
    inflater->excess = state->avail_in - unused + (uint32_t)MAX(state->read_in_length, 0) / 8;
    *packed = text_after(*packed, offered - unused);
    *size = capacity - state->avail_out;

    if (result < 0)
        return result == ISAL_INCORRECT_CHECKSUM ? INFLATE_BAD_CHECKSUM : INFLATE_BAD_DATA;
    if (state->block_state != ISAL_BLOCK_FINISH)
        return INFLATE_GOES_ON;
    if (inflater->framing == FRAMING_GZIP)
        begin_member(inflater);
    return INFLATE_MEMBER_ENDED;
}

size_t inflater_excess(const Inflater *inflater)
{
    return inflater->excess;
}

#endif
