/* trace: the loader that the recording names, or a random one if it names none. */
#include "replay/dispatch/policy.h"

static size_t choose(Choices *choices, RequestRecord *request)
{
    if (!request->loader_plus_one)
        return random_policy.choose(choices, request);
    uint64_t number = request->loader_plus_one - 1;
    const size_t outlet = choices_find_loader(choices, &number);
    /* For the dispatcher that the outlet may be. */
    request->loader_plus_one = (uint32_t)number + 1;
    return outlet;
}

const DispatchPolicy trace_policy = {.variant = {.name = "trace"}, .choose = choose};
