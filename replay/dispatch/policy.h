/* A dispatch policy only chooses an outlet. It reads no clock and keeps no requests. */
#pragma once

#include "common/random.h"
#include "replay/ticket.h"
#include "replay/variant.h"

#define NO_OUTLET SIZE_MAX

/* What a policy chooses from, and all that it may remember. */
typedef struct {
    OutletList outlets;
    uint64_t loader_count; /* behind all of them */
    const void *settings;  /* the struct that the policy's own options filled */
    Random random;
    size_t turn;
    uint64_t taken_in_turn;
} Choices;

typedef struct {
    Variant variant;
    /* Whether requests wait in the dispatcher, and not with the loaders. Only such a policy may
     * answer NO_OUTLET. */
    bool shares_queue;
    size_t (*choose)(Choices *choices, RequestRecord *request);
} DispatchPolicy;

/* The outlet whose turn it is; the next call gives the one after. */
static inline size_t choices_take_turn(Choices *choices)
{
    const size_t turn = choices->turn;
    choices->turn = turn + 1 < choices->outlets.count ? turn + 1 : 0;
    return turn;
}

/* The outlet behind which loader `*number` is, counting round and round. `*number` becomes its
 * number among the loaders there. */
size_t choices_find_loader(const Choices *choices, uint64_t *number);

VariantTable dispatch_variant;

extern const DispatchPolicy round_robin_policy, random_policy, fill_up_policy, user_policy,
    trace_policy, first_free_policy;
