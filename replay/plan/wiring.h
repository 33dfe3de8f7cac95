/* Turns the names in a draft into the connections of a plan. */
#pragma once

#include "replay/plan/plan.h"

/* Adds the parts that the draft leaves to be understood, and makes the plan's lists, in which only
 * the connections are filled in. Refuses loops, and parts that nothing feeds. */
MUST_CHECK bool plan_wire(Plan *plan, Error *error);
