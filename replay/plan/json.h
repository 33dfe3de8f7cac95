/* Reads a plan file into a draft. Every message has the path of the key that is wrong. */
#pragma once

#include "replay/plan/draft.h"

#define PLAN_SIZE_LIMIT MIB

/* Traces are looked for beside `path`. */
MUST_CHECK bool plan_json_parse(Draft *draft, Text json, const char *path, Error *error);
MUST_CHECK bool plan_json_read(Draft *draft, const char *path, Error *error);
