/* A whole reduction, from the operands to the output. */
#pragma once

#include "reduce/settings.h"

MUST_CHECK bool reduce(const ReduceSettings *settings, const StringList *operands, Error *error);
