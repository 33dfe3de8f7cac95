/* The globs of --skip. */
#pragma once

#include "common/options.h"

/* Whether a glob matches whole parts of `name` that end inside the container, whose own name is the
 * first `container_size` bytes. So "w1", "*.jtl" and "runs.tar/w1/a.jtl" each match the last. */
bool skip_matches(const StringList *globs, const char *name, size_t container_size);
