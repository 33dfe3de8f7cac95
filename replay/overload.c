#include "replay/overload.h"

static const char *action_name(size_t index)
{
    static const char *const names[] = {"wait", "drop", "abort", NULL};
    return names[index];
}

const Option overload_options[] = {
    {"overload", 0, "ACTION", "what to do when a request is due and no slot is free (default wait)",
     option_choice, offsetof(Overload, action), .choice = action_name},
    {"deadline", 0, "TIME",
     "let a request start this late, and then drop it, or abort (default no limit for wait, and no "
     "waiting for the others)",
     option_duration, offsetof(Overload, deadline_us), .min = 1, .max = LONGEST_US},
    {0},
};

ResultRecord overload_give_up(const Overload *overload, const RequestRecord *request,
                              bool has_free_slot, int64_t now_ns)
{
    const Outcome outcome = overload->is_draining ? OUTCOME_CANCELLED : OUTCOME_DROPPED;
    ResultRecord result = result_record_unrun(request, outcome, now_ns);
    if (!has_free_slot)
        result.flags |= RESULT_WAITED_FOR_SLOT;
    if (outcome == OUTCOME_DROPPED && overload->action == OVERLOAD_ABORT)
        result.flags |= RESULT_ABORTS;
    return result;
}
