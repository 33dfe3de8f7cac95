/* random: any outlet, with equal odds. */
#include "replay/dispatch/policy.h"

static size_t choose(Choices *choices, RequestRecord *request)
{
    return (size_t)random_below(&choices->random, choices->outlets.count);
}

const DispatchPolicy random_policy = {.variant = {.name = "random"}, .choose = choose};
