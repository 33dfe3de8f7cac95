/* Ctrl-C. The first one is only noted, so that a pipeline can still end in a report; the second
 * one kills. */
#pragma once

#include "common/base.h"

/* Leaves SIGINT alone if it is ignored, as it is in a script's background job. */
void interrupt_defer(void);
/* From any thread. */
bool interrupt_requested(void);
