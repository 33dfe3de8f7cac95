/* SIGTERM, which schedulers and timeout(1) send, and SIGHUP, from a lost terminal. They are put off
 * for two seconds at most, so that the rows and the account can be completed. */
#pragma once

#include "common/base.h"

void termination_defer(void);
bool termination_requested(void);
/* Dies of the signal, if it has come. */
void termination_resume(void);
