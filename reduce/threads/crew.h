/* The threads of a reduction. Each takes whole files while any are left, and then helps with the
 * inputs that others are still reading. Threads start only when there is work for them. */
#pragma once

#include "reduce/collect/collector.h"

typedef struct Crew Crew;

typedef struct {
    size_t threads;
    size_t file_count;
    CollectorShared shared;
    /* Called once for each index, in order but several at once. False stops the rest. */
    bool (*read_file)(void *context, Crew *crew, Collector *collector, size_t index);
    /* A thread could not flush its last samples. */
    void (*fail)(void *context, const Error *error);
    void *context;
} CrewPlan;

/* Returns when all files are read and all collectors flushed. */
void crew_run(const CrewPlan *plan);

/* Work that idle threads may join. */
typedef struct Offer {
    void (*help)(void *context, Collector *collector); /* returns when nothing is left to take */
    void *context;
    size_t room; /* for how many more */
    size_t helpers;
    struct Offer *next;
} Offer;

void crew_offer(Crew *crew, Offer *offer);
/* Waits for the helpers to leave. */
void crew_withdraw(Crew *crew, Offer *offer);
