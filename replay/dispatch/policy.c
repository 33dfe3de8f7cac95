/* The table of dispatch policies, and what they share. */
#include "replay/dispatch/policy.h"

static const DispatchPolicy *const policies[] = {
    &round_robin_policy, &random_policy, &fill_up_policy,
    &user_policy,        &trace_policy,  &first_free_policy,
};

const Variant *dispatch_variant(size_t index)
{
    return index < COUNT_OF(policies) ? &policies[index]->variant : NULL;
}

size_t choices_find_loader(const Choices *choices, uint64_t *number)
{
    *number %= choices->loader_count;
    size_t outlet = 0;
    while (*number >= choices->outlets.items[outlet]->loader_count)
        *number -= choices->outlets.items[outlet++]->loader_count;
    return outlet;
}
