/* Counts what was generated, so that a run too large to keep can still be checked. */
#pragma once

#include "common/error.h"
#include "tests/tools/generate-jtl/load.h"

typedef struct Tally Tally;

Tally *tally_new(uint32_t label_count);
void tally_add(Tally *tally, const Request *request);
/* Lines of label, milliseconds and count, between tabs. Failures have "error" as their time. */
MUST_CHECK bool tally_save(const Tally *tally, const char *path, Error *error);
/* Safe on null. */
void tally_free(Tally *tally);
