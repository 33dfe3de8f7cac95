/* The inflater, on ISA-L. */
#include "common/input/inflater.h"

#ifdef HAVE_ISAL

#include <isa-l/igzip_lib.h>

#include "common/memory.h"

struct Inflater {
    struct inflate_state state;
    /* Read apart, since isal_inflate forgets a header that is split between two calls. */
    struct isal_gzip_header header;
    bool is_in_body;
};

static void begin_member(Inflater *inflater)
{
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    inflater->header = (struct isal_gzip_header){0};
    isal_gzip_header_init(&inflater->header);
    inflater->is_in_body = false;
}

Inflater *inflater_new(void)
{
    Inflater *inflater = memory_resize(NULL, 1, sizeof *inflater); /* too large to zero idly */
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
    *packed = text_after(*packed, offered - state->avail_in);
    *size = capacity - state->avail_out;

    if (result < 0)
        return result == ISAL_INCORRECT_CHECKSUM ? INFLATE_BAD_CHECKSUM : INFLATE_BAD_DATA;
    if (state->block_state != ISAL_BLOCK_FINISH)
        return INFLATE_GOES_ON;
    begin_member(inflater);
    return INFLATE_MEMBER_ENDED;
}

#endif
