#include "replay/process/fleet.h"

#include <unistd.h>

static bool reserve_target(Fleet *fleet, const GroupPlan *group, Error *error)
{
    int claim = -1;
    if (group->loader->reserve &&
        !group->loader->reserve(group->target, group->allows_writes, &claim, error))
        return false;
    if (claim >= 0)
        LIST_PUSH(&fleet->claims, claim);
    return true;
}

bool fleet_add_group(Fleet *fleet, const GroupPlan *group, Tickets *tickets, Random *seeds,
                     OutletList *outlets, Error *error)
{
    const StringList *launchers = &group->launchers;
    const size_t count = launchers->count ? launchers->count : group->process_count;
    if (!launchers->count && !reserve_target(fleet, group, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const LinkSetup setup = {.group = group,
                                 .launcher = launchers->count ? launchers->items[i] : NULL,
                                 .index = (uint32_t)fleet->links.count,
                                 .seed = random_next(seeds),
                                 .tickets = tickets};
        Link *link = NEW(Link);
        LIST_PUSH(&fleet->links, link);
        LIST_PUSH(outlets, &link->outlet);
        if (!link_open(link, &setup, error))
            return false;
    }
    return true;
}

void fleet_exchange(Fleet *fleet, int64_t until_ns)
{
    for (size_t i = 0; i < fleet->links.count; i++) {
        const int64_t wake_ns = link_watch(fleet->links.items[i], &fleet->poller);
        until_ns = MIN(until_ns, wake_ns);
    }
    poller_wait(&fleet->poller, until_ns);
    const int64_t now_ns = clock_now_ns();
    for (size_t i = 0; i < fleet->links.count; i++)
        link_receive(fleet->links.items[i], now_ns);
}

const Error *fleet_failure(const Fleet *fleet)
{
    for (size_t i = 0; i < fleet->links.count; i++) {
        if (fleet->links.items[i]->has_failed)
            return &fleet->links.items[i]->failure;
    }
    return NULL;
}

static bool all_are(const Fleet *fleet, LinkState state)
{
    for (size_t i = 0; i < fleet->links.count; i++) {
        if (fleet->links.items[i]->state != state)
            return false;
    }
    return true;
}

bool fleet_await_ready(Fleet *fleet, Error *error)
{
    while (!all_are(fleet, LINK_RUNNING) && !fleet_failure(fleet))
        fleet_exchange(fleet, NEVER);
    if (fleet_failure(fleet)) {
        *error = *fleet_failure(fleet);
        return false;
    }
    uint64_t loader_count = 0;
    for (size_t i = 0; i < fleet->links.count; i++) {
        fleet->links.items[i]->first_loader = (uint32_t)loader_count;
        loader_count += fleet->links.items[i]->outlet.loader_count;
    }
    return true;
}

void fleet_drain(Fleet *fleet)
{
    for (size_t i = 0; !fleet->is_draining && i < fleet->links.count; i++)
        link_drain(fleet->links.items[i]);
    fleet->is_draining = true;
}

void fleet_abandon(Fleet *fleet)
{
    for (size_t i = 0; i < fleet->links.count; i++)
        link_abandon(fleet->links.items[i]);
}

int64_t fleet_stop(Fleet *fleet)
{
    poller_clear(&fleet->poller);
    for (size_t i = 0; i < fleet->links.count; i++)
        link_stop(fleet->links.items[i]);
    while (!all_are(fleet, LINK_CLOSED))
        fleet_exchange(fleet, NEVER);
    int64_t cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (size_t i = 0; i < fleet->links.count; i++)
        cpu_ns = MAX(cpu_ns, fleet->links.items[i]->cpu_ns);
    return cpu_ns;
}

void fleet_free(Fleet *fleet)
{
    for (size_t i = 0; i < fleet->links.count; i++) {
        link_close(fleet->links.items[i]);
        free(fleet->links.items[i]);
    }
    for (size_t i = 0; i < fleet->claims.count; i++)
        close(fleet->claims.items[i]);
    free(fleet->claims.items);
    free(fleet->links.items);
    poller_free(&fleet->poller);
    *fleet = (Fleet){0};
}
