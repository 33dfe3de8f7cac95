/* Tells apart the workers in a controller's file. JMeter names a remote thread
 * "HOST-GROUP NAME 2-17": group 2, thread 17. Hosts and groups can both hold hyphens, so a prefix
 * counts as a host only if another thread's name is the same but for its prefix. */
#pragma once

#include "reduce/collect/roster.h"

/* The name without its thread number; empty if it cannot begin with a host. */
Text group_that_may_name_host(Text thread);

/* The group's own name, for --by-group: without the numbers, and without a leading host if that is
 * `host` or an IP address. */
Text thread_group_name(Text thread, Text host);

/* Turns the pieces of one input into its workers, and empties the list. */
void resolve_workers(WorkerPieceList *pieces, int64_t interval_us, WorkerList *workers);
