/* The life of a spawned process or thread: it is briefed, and is then a loader or a remote host. */
#pragma once

#include "replay/plan/group.h"
#include "replay/process/uplink.h"

/* Until it is stopped or cut off. Closes the channel; failures are reported over it. */
void serve(Channel *control);
/* Returns the exit status. */
int serve_standard_streams(void);

/* The two roles. Each says when it is ready, and yields how long its busiest process worked. */
MUST_CHECK bool serve_loader(Uplink *uplink, const GroupPlan *group, uint64_t seed, int64_t *cpu_ns,
                             Error *error);
MUST_CHECK bool serve_host(Uplink *uplink, GroupPlan *group, uint64_t seed, int64_t *cpu_ns,
                           Error *error);
