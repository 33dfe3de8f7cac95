/* Does what a command line asks: reads the inputs, plans the merge, and writes it. */
#pragma once

#include "merge/settings.h"

MUST_CHECK bool merge_run(const MergeSettings *settings, Error *error);
