/* A remote host's loop: a dispatcher from the incoming channel onto loaders of its own. Times are
 * put on this host's clock on the way in, and back on the way out. */
#include "replay/process/fleet.h"
#include "replay/process/serve.h"

/* A link can go dead without closing. The main process may only be suspended, or held up by its
 * output, so it gets many times the --link-timeout. */
enum { TIMEOUTS_BEFORE_LEAVING = 60 };

typedef struct {
    Uplink *uplink;
    Tickets tickets;
    Dispatcher dispatcher;
    Fleet fleet;
} Host;

static void accept_request(void *context, const RequestRecord *request)
{
    Host *host = context;
    Ticket *ticket = tickets_issue(&host->tickets, request);
    ticket->source = request->id;
    ticket->clock_offset_ns = host->uplink->clock_offset_ns;
    ticket->request->due_ns += ticket->clock_offset_ns;
    outlet_send(&host->dispatcher.outlet, ticket);
}

static void return_result(void *context, Ticket *ticket, const ResultRecord *result)
{
    Buffer *outbox = &((Host *)context)->uplink->data->outbox;
    buffer_append(outbox, frame_bytes(&result->frame));
    ResultRecord *copy = (ResultRecord *)(outbox->data + outbox->size - result->frame.size);
    copy->id = ticket->source;
    copy->start_ns -= ticket->clock_offset_ns;
    copy->end_ns -= ticket->clock_offset_ns;
}

static bool start(Host *host, GroupPlan *group, uint64_t seed, Error *error)
{
    Random seeds = {seed};
    OutletList outlets = {0};
    /* What led here is not for this host's own loaders. */
    group->launchers.count = 0;
    if (group_plan_channel_crosses_hosts(group))
        memset(group->channel_settings, 0, group->channel->variant.settings_size);
    dispatcher_init(&host->dispatcher, &group->dispatch, &host->tickets, random_next(&seeds),
                    false);
    const bool is_ready =
        fleet_add_group(&host->fleet, group, &host->tickets, &seeds, &outlets, error) &&
        fleet_await_ready(&host->fleet, error);
    for (size_t i = 0; i < outlets.count; i++)
        dispatcher_add_outlet(&host->dispatcher, outlets.items[i]);
    free(outlets.items);
    return is_ready;
}

static void run(Host *host, int64_t patience_ns)
{
    Uplink *uplink = host->uplink;
    bool has_reported = false;
    for (uplink->pinged_ns = clock_now_ns();;) {
        uplink_receive(uplink, accept_request, host);
        const int64_t now_ns = clock_now_ns();
        uplink->is_cut |= now_ns - uplink->pinged_ns > patience_ns;
        if (uplink->is_stopping || uplink->is_cut)
            return;
        if (fleet_failure(&host->fleet) && !has_reported) {
            uplink_send_failure(uplink, fleet_failure(&host->fleet));
            has_reported = true;
        }
        if (uplink->is_draining) {
            host->dispatcher.overload.is_draining = true;
            fleet_drain(&host->fleet);
        }
        const int64_t wake_ns = dispatcher_advance(&host->dispatcher, now_ns);
        channel_flush(uplink->data);
        uplink_watch(uplink, &host->fleet.poller);
        fleet_exchange(&host->fleet, wake_ns);
    }
}

bool serve_host(Uplink *uplink, GroupPlan *group, uint64_t seed, int64_t *cpu_ns, Error *error)
{
    Host host = {.uplink = uplink, .tickets = {.handle_result = return_result, .context = &host}};
    const bool is_ready = start(&host, group, seed, error);
    if (is_ready) {
        const Outlet *all = &host.dispatcher.outlet;
        uplink_send_ready(uplink, all->loader_count, all->slot_count);
        const int64_t patience_us = group->link_timeout_us * TIMEOUTS_BEFORE_LEAVING;
        run(&host, MIN(patience_us, LONGEST_US) * NS_PER_US);
    }
    if (is_ready && !uplink->is_cut)
        *cpu_ns = fleet_stop(&host.fleet);
    fleet_free(&host.fleet);
    dispatcher_free(&host.dispatcher);
    tickets_free(&host.tickets);
    return is_ready;
}
