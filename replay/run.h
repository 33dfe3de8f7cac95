/* Carries out a plan. */
#pragma once

#include "replay/engine.h"

/* Writes the results and prints the account. The plan must last as long as the process. */
MUST_CHECK bool run_plan(const Plan *plan, Error *error);

/* The two ways to drive an engine that is open: on the real clock, and on a virtual one. Each
 * fills in the plan's groups of outlets, which come empty. */
MUST_CHECK bool run_live(Engine *engine, OutletList *groups, Error *error);
MUST_CHECK bool run_simulation(Engine *engine, OutletList *groups, Error *error);
