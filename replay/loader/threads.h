/* Runs a loader that blocks as one that does not, on as many threads as it has jobs at once. */
#pragma once

#include "replay/loader/loader.h"

/* Opens `kind`, and yields a state for threads_loader. */
MUST_CHECK bool threads_open(const LoaderKind *kind, const LoaderSetup *setup, void **state,
                             Error *error);

extern const LoaderKind threads_loader;
