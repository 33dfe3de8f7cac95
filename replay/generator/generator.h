/* A generator says when each request is due. It never sleeps and reads no clock; its times count
 * from the start of the run. What the requests ask for comes from elsewhere (supply.h). */
#pragma once

#include "replay/record.h"
#include "replay/variant.h"

typedef struct {
    const void *settings; /* the struct that its own options filled; outlives the generator */
    uint64_t seed;
    uint64_t slot_count;   /* of the loaders that it feeds */
    int64_t round_trip_ns; /* to the farthest of them */
} GeneratorSetup;

typedef struct {
    Variant variant;
    /* Optional: refuses settings that do not go together, and says if they set an end. */
    bool (*check)(const void *settings, bool *has_end, Error *error);
    /* Only for a generator that needs a trace: how fast it follows the times, or 0 if not at all.
     */
    double (*trace_speed)(const void *settings);

    /* The state is for free(), after `close`. */
    void *(*open)(const GeneratorSetup *setup);
    /* When `upcoming` would be due, up to LONGEST_NS. NEVER if the generator has ended, or needs
     * an acknowledgement first. */
    int64_t (*next_due_ns)(void *state, const RequestRecord *upcoming, int64_t now_ns);
    /* That request is taken: sets its flags and user, if need be, and moves on. */
    void (*take)(void *state, RequestRecord *request);

    /* The rest are optional. */
    void (*acknowledge)(void *state, const RequestRecord *request, int64_t end_ns);
    uint32_t (*active_users)(const void *state, int64_t time_ns);
    void (*close)(void *state);
} GeneratorKind;

VariantTable generator_variant;

extern const GeneratorKind trace_generator, iat_generator, think_generator, benchmark_generator;
