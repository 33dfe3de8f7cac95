#include "replay/plan/group.h"

#include <sched.h>

enum { USUAL_SLOTS = 256, MOST_PROCESSES = 4096, MOST_SLOTS = 1000000 };

static const char *name_of(const Variant *variant)
{
    return variant ? variant->name : NULL;
}

static const char *loader_name(size_t index)
{
    return name_of(loader_variant(index));
}

static const char *channel_name(size_t index)
{
    return name_of(channel_variant(index));
}

static const char *dispatch_name(size_t index)
{
    return name_of(dispatch_variant(index));
}

#define FIELD(name) .offset = offsetof(GroupPlan, name)

const Option group_options[] = {
    {"loader", 0, "NAME", "what runs the requests (default sleep, or what --target implies)",
     option_choice, FIELD(named_loader), .choice = loader_name},
    {"target", 0, "URL|FILE", "the only server or file that requests go to", option_string,
     FIELD(target)},
    {"allow-writes", 0, NULL, "also send requests that change the target", option_flag,
     FIELD(allows_writes)},
    {"timeout", 0, "TIME", "fail a request that takes longer (default 30s)", option_duration,
     FIELD(timeout_us), .min = US_PER_MS, .max = LONGEST_US},
    {"processes", 'n', "N", "loader processes, on each host (default half its cores)",
     option_uint32, FIELD(process_count), .min = 1, .max = MOST_PROCESSES},
    {"slots", 'c', "N", "requests that each runs at once (default 256; 16 for --command)",
     option_uint32, FIELD(slot_count), .min = 1, .max = MOST_SLOTS},
    {"spin", 0, NULL, "start requests more punctually, at the cost of up to a core a loader",
     option_flag, FIELD(spins)},
    {"channel", 0, "NAME", "what carries requests to the loaders (default fifo)", option_choice,
     FIELD(named_channel), .choice = channel_name},
    {"remote", 0, "LAUNCHER", "run the loaders through a command such as 'ssh host'; repeatable",
     option_strings, FIELD(launchers)},
    {"remote-program", 0, "PATH",
     "ts-replay on the remote hosts (default the path that it has here, or else on their PATH)",
     option_string, FIELD(remote_program)},
    {"link-timeout", 0, "TIME",
     "give up on a loader or host that is silent this long (default 10s), or twice that at its "
     "start",
     option_duration, FIELD(link_timeout_us), .min = 10 * US_PER_MS, .max = LONGEST_US},
    {0},
};

const Option dispatch_options[] = {
    {"dispatch", 0, "POLICY", "which loader gets a request (default round-robin)", option_choice,
     .choice = dispatch_name},
    {0},
};

bool dispatch_settings_build(DispatchSettings *dispatch, const Section *section, Error *error)
{
    uint32_t named = NOT_NAMED;
    *dispatch = (DispatchSettings){0};
    if (!section_apply(section, dispatch_options, &named, error) ||
        !section_apply(section, overload_options, &dispatch->overload, error))
        return false;
    const Variant *variant = section_choose(section, dispatch_variant, named, dispatch_variant(0));
    dispatch->policy = (const DispatchPolicy *)variant;
    return section_configure(section, variant, &dispatch->settings, error);
}

void dispatch_settings_free(DispatchSettings *dispatch)
{
    variant_free_settings((const Variant *)dispatch->policy, dispatch->settings);
}

static uint32_t half_the_cores(void)
{
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (uint32_t)MAX(count / 2, 1);
}

static bool choose_loader(GroupPlan *group, Error *error)
{
    const Variant *usual =
        group->target ? (const Variant *)loader_for_target(group->target) : loader_variant(0);
    const Variant *variant =
        section_choose(group->section, loader_variant, group->named_loader, usual);
    if (!variant)
        return error_usage(error, "no loader takes such a target; name one with --loader");
    group->loader = (const LoaderKind *)variant;
    if (!group->slot_count)
        group->slot_count = group->loader->usual_slots ? group->loader->usual_slots : USUAL_SLOTS;
    return section_configure(group->section, variant, &group->loader_settings, error);
}

static bool choose_channel(GroupPlan *group, Error *error)
{
    const Variant *variant =
        section_choose(group->section, channel_variant, group->named_channel, channel_variant(0));
    group->channel = (const ChannelKind *)variant;
    return section_configure(group->section, variant, &group->channel_settings, error);
}

bool group_plan_build(GroupPlan *group, const Section *section, Error *error)
{
    *group = (GroupPlan){.section = section,
                         .named_loader = NOT_NAMED,
                         .named_channel = NOT_NAMED,
                         .process_count = half_the_cores(),
                         .timeout_us = 30 * US_PER_S,
                         .link_timeout_us = 10 * US_PER_S};
    return section_apply(section, group_options, group, error) && choose_loader(group, error) &&
           choose_channel(group, error) &&
           dispatch_settings_build(&group->dispatch, section, error);
}

void group_plan_free(GroupPlan *group)
{
    variant_free_settings((const Variant *)group->loader, group->loader_settings);
    variant_free_settings((const Variant *)group->channel, group->channel_settings);
    dispatch_settings_free(&group->dispatch);
    options_free_lists(group_options, group);
}

bool group_plan_channel_crosses_hosts(const GroupPlan *group)
{
    return group->channel->crosses_hosts && group->channel->crosses_hosts(group->channel_settings);
}

void group_plan_write(const GroupPlan *group, Buffer *out)
{
    section_write(group->section, out);
    buffer_printf(out, "loader%c%s%c", 0, group->loader->variant.name, 0);
    buffer_printf(out, "channel%c%s%c", 0, group->channel->variant.name, 0);
    buffer_printf(out, "dispatch%c%s%c", 0, group->dispatch.policy->variant.name, 0);
}
