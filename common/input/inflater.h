/* Inflates gzip members and checks their CRC: with ISA-L if it was there to build with, since it is
 * three times as fast, or else with zlib. */
#pragma once

#include "common/text.h"

typedef struct Inflater Inflater;

typedef enum {
    INFLATE_GOES_ON,
    INFLATE_MEMBER_ENDED, /* the next call begins another member */
    INFLATE_BAD_DATA,
    INFLATE_BAD_CHECKSUM,
} InflateStatus;

/* Release it with inflater_free. */
Inflater *inflater_new(void);
void inflater_free(Inflater *inflater);
/* Takes what it uses off `packed`, and sets `*size` to what it wrote, even if it then fails. */
InflateStatus inflater_run(Inflater *inflater, Text *packed, char *buffer, uint32_t capacity,
                           size_t *size);
