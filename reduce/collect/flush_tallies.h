/* Turns a thread's tallies into cells in the store. */
#pragma once

#include "reduce/collect/flusher.h"
#include "reduce/collect/tally.h"

/* Leaves the table empty. */
MUST_CHECK bool flush_tallies(Flusher *flusher, TallyTable *table, Error *error);
