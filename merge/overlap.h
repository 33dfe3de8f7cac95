/* Inputs that share no time are seldom workers of one run. */
#pragma once

#include "merge/part.h"

/* Names the parts on both sides of each stretch of time that none covers. */
void overlap_warn(const PartList *parts);
