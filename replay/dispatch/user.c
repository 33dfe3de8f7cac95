/* user: all of a user's requests to one loader. Those of no user take turns. */
#include "replay/dispatch/policy.h"

static size_t choose(Choices *choices, RequestRecord *request)
{
    if (!request->user_key)
        return choices_take_turn(choices);
    uint64_t number = request->user_key - 1;
    return choices_find_loader(choices, &number);
}

const DispatchPolicy user_policy = {.variant = {.name = "user"}, .choose = choose};
