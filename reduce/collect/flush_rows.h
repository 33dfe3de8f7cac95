/* Turns pooled rows into cells in the store. */
#pragma once

#include "reduce/collect/flusher.h"
#include "reduce/collect/pool.h"

MUST_CHECK bool flush_rows(Flusher *flusher, const PoolHaul *haul, Error *error);
