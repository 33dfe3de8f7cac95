/* What becomes of a request that cannot start on time: one rule for every place where it waits. */
#pragma once

#include "common/options.h"
#include "replay/record.h"

typedef enum { OVERLOAD_WAIT, OVERLOAD_DROP, OVERLOAD_ABORT } OverloadAction;

typedef struct {
    OverloadAction action;
    int64_t deadline_us; /* 0 for none */
    bool is_draining;    /* the run is being cut short: nothing waits for a slot */
} Overload;

extern const Option overload_options[];

/* When the request is to be given up unless it has started, or NEVER. */
static inline int64_t overload_limit_ns(const Overload *overload, const RequestRecord *request,
                                        bool has_free_slot)
{
    if (overload->is_draining && !has_free_slot)
        return request->due_ns;
    if (request->flags & REQUEST_IS_IMMEDIATE)
        return NEVER;
    if (overload->deadline_us)
        return request->due_ns + overload->deadline_us * NS_PER_US + 1;
    return overload->action == OVERLOAD_WAIT || has_free_slot ? NEVER : request->due_ns;
}

ResultRecord overload_give_up(const Overload *overload, const RequestRecord *request,
                              bool has_free_slot, int64_t now_ns);
