/* A group of loaders that are all alike, and how they are reached. */
#pragma once

#include "replay/channel/channel.h"
#include "replay/dispatch/dispatcher.h"
#include "replay/loader/loader.h"
#include "replay/plan/setting.h"

typedef struct {
    const Section *section;
    uint32_t named_loader, named_channel;
    const LoaderKind *loader;
    void *loader_settings;
    const ChannelKind *channel;
    void *channel_settings;
    DispatchSettings dispatch; /* of each remote host; its overload rule is the loaders' too */

    uint32_t process_count, slot_count; /* on each host; in each process */
    const char *target;
    bool allows_writes;
    int64_t timeout_us;
    bool spins;
    StringList launchers;
    const char *remote_program;
    int64_t link_timeout_us;
} GroupPlan;

extern const Option group_options[], dispatch_options[];

/* The section must outlive what is built from it, which needs freeing even after a failure. */
MUST_CHECK bool group_plan_build(GroupPlan *group, const Section *section, Error *error);
void group_plan_free(GroupPlan *group);
MUST_CHECK bool dispatch_settings_build(DispatchSettings *dispatch, const Section *section,
                                        Error *error);
void dispatch_settings_free(DispatchSettings *dispatch);

/* Whether the group's channel leads to its remote hosts, in place of stdin and stdout. */
bool group_plan_channel_crosses_hosts(const GroupPlan *group);
/* Appends its section for section_read, with the variants named outright. */
void group_plan_write(const GroupPlan *group, Buffer *out);
