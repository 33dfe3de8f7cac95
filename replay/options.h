/* The command line of ts-replay. */
#pragma once

#include "replay/plan/plan.h"

/* Fills a zeroed plan, which needs plan_free whatever the result. */
OptionsResult replay_options_parse(int argc, char **argv, Plan *plan, Error *error);
