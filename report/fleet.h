/* The workers of a run, each judged against the others. */
#pragma once

#include "common/summary/model.h"

typedef struct {
    const Worker *worker; /* host, samples, failures and span, all of the whole summary */
    Text name;            /* its host, or "worker 3" */
    uint64_t threads;     /* its highest count */
    Text trouble;         /* "died 12m early"; empty if there is none */
} FleetMember;

typedef struct {
    FleetMember *members; /* in the summary's order */
    size_t count;
} Fleet;

/* In `arena`, and pointing into the header. */
Fleet fleet_inspect(const SummaryHeader *header, Arena *arena);
