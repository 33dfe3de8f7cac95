/* fill-up: so many requests in a row to one outlet, and then to the next. */
#include "replay/dispatch/policy.h"

typedef struct {
    uint64_t run_length; /* 0 for the outlet's slots */
} FillUpSettings;

static const Option options[] = {
    {"fill", 0, "N", "requests in a row to one loader (default its slots)", option_uint64,
     offsetof(FillUpSettings, run_length), .min = 1},
    {0},
};

static size_t choose(Choices *choices, RequestRecord *request)
{
    const FillUpSettings *settings = choices->settings;
    const uint64_t run_length = settings->run_length
                                    ? settings->run_length
                                    : choices->outlets.items[choices->turn]->slot_count;
    if (++choices->taken_in_turn < run_length)
        return choices->turn;
    choices->taken_in_turn = 0;
    return choices_take_turn(choices);
}

const DispatchPolicy fill_up_policy = {
    .variant = {"fill-up", options, sizeof(FillUpSettings), NULL},
    .choose = choose,
};
