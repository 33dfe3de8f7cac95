/* first-free: one queue for all, whose head goes to the first outlet with a free slot. */
#include "replay/dispatch/policy.h"

static size_t choose(Choices *choices, RequestRecord *request)
{
    for (size_t i = 0; i < choices->outlets.count; i++) {
        const size_t turn = choices_take_turn(choices);
        const Outlet *outlet = choices->outlets.items[turn];
        if (outlet->outstanding < outlet->slot_count)
            return turn;
    }
    return NO_OUTLET;
}

const DispatchPolicy first_free_policy = {
    .variant = {.name = "first-free"},
    .shares_queue = true,
    .choose = choose,
};
