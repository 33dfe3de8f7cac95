/* Inflates: with ISA-L if it was there to build with, since it is three times as fast, or else with
 * zlib. */
#pragma once

#include "common/text.h"

typedef struct Inflater Inflater;

typedef enum {
    FRAMING_GZIP, /* members, whose CRC is checked */
    FRAMING_NONE, /* bare deflate data, as in a zip */
} Framing;

typedef enum {
    INFLATE_GOES_ON,
    INFLATE_MEMBER_ENDED, /* in gzip, the next call begins another member */
    INFLATE_BAD_DATA,
    INFLATE_BAD_CHECKSUM,
} InflateStatus;

/* Release it with inflater_free. */
Inflater *inflater_new(Framing framing);
void inflater_free(Inflater *inflater);
/* Takes what it uses off `packed`, and sets `*size` to what it wrote, even if it then fails. */
InflateStatus inflater_run(Inflater *inflater, Text *packed, char *buffer, uint32_t capacity,
                           size_t *size);
/* Once bare data has ended: how many of the bytes taken lie beyond it. */
size_t inflater_excess(const Inflater *inflater);
