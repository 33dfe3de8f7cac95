/* A run, checked and ready to start: generators feed dispatchers, which feed other dispatchers or
 * groups of loaders. Flags alone make a plan with one of each. */
#pragma once

#include "replay/plan/draft.h"
#include "replay/plan/group.h"
#include "replay/plan/source.h"

enum { START_NOW = -1 };

typedef struct {
    const char *plan_path;
    const char *output_path;
    bool overwrites;
    uint64_t seed;
    int64_t start_at_us; /* since the epoch, or START_NOW */
    bool is_dry_run;
    bool is_simulated;
} RunSettings;

extern const Option run_options[];

typedef struct {
    PartKind kind; /* a dispatcher or a group */
    size_t index;
} Destination;

typedef struct {
    DispatchSettings settings;
    LIST(Destination) to;
} DispatcherPlan;

typedef struct {
    FeedSettings feed;
    size_t dispatcher;
} GeneratorPlan;

typedef struct {
    Draft draft;
    RunSettings run;
    LIST(GeneratorPlan) generators;
    LIST(DispatcherPlan) dispatchers;
    LIST(GroupPlan) groups;
    LIST(size_t) dispatch_order; /* each dispatcher comes after all that it feeds */
} Plan;

/* Builds the rest from the draft, which has a generator. The plan must stay in place. */
MUST_CHECK bool plan_build(Plan *plan, Error *error);
void plan_free(Plan *plan);
