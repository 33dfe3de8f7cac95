/* round-robin: each outlet in turn. */
#include "replay/dispatch/policy.h"

static size_t choose(Choices *choices, RequestRecord *request)
{
    return choices_take_turn(choices);
}

const DispatchPolicy round_robin_policy = {.variant = {.name = "round-robin"}, .choose = choose};
