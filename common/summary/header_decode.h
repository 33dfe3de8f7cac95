/* Reads the first and the last record of a summary. */
#pragma once

#include <msgpack.h>

#include "common/error.h"
#include "common/summary/model.h"

/* The caller frees the workers, also after a failure. */
MUST_CHECK bool header_decode(const msgpack_object *record, SummaryHeader *header, Error *error);

typedef struct {
    uint64_t windows, samples;
} SummaryTotals;

bool trailer_decode(const msgpack_object *record, SummaryTrailer *trailer, SummaryTotals *totals);
