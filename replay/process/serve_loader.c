/* A loader's loop: requests in, slots advanced, results out in batches. */
#include "replay/loader/slots.h"
#include "replay/process/serve.h"

#define SPIN_NS (100 * NS_PER_US)
/* How long a result that nothing waits for may be held, so that others can go with it. */
#define BATCH_NS (2 * NS_PER_MS)
#define BATCH_SIZE (32 * KIB)

typedef struct {
    Uplink *uplink;
    Slots *slots;
    int64_t send_by_ns;
    int64_t busy_ns; /* outside the waits: unlike CPU time, this counts having to share a core */
} Station;

static void accept_request(void *slots, const RequestRecord *request)
{
    slots_accept(slots, request);
}

static void send_results(Station *station, int64_t now_ns)
{
    Channel *data = station->uplink->data;
    FreshResults *fresh = slots_fresh_results(station->slots);
    if (fresh->count && station->send_by_ns == NEVER)
        station->send_by_ns = now_ns + BATCH_NS;
    /* The sender may be waiting for them before it refills a queue that is running low. */
    if (fresh->is_awaited || fresh->count >= slots_queued(station->slots) || data->is_full ||
        data->outbox.size >= BATCH_SIZE || now_ns >= station->send_by_ns) {
        channel_flush(data);
        *fresh = (FreshResults){0};
        station->send_by_ns = NEVER;
    }
}

static void run(Station *station, bool spins)
{
    Uplink *uplink = station->uplink;
    Slots *slots = station->slots;
    Poller poller = {0};
    for (;;) {
        const int64_t woken_ns = clock_now_ns();
        uplink_receive(uplink, accept_request, slots);
        if (uplink->is_stopping)
            break;
        if (uplink->is_draining)
            slots_drain(slots);
        const int64_t now_ns = clock_now_ns();
        int64_t wake_ns = slots_advance(slots, now_ns);
        send_results(station, now_ns);
        wake_ns = MIN(wake_ns, station->send_by_ns);
        if (spins && slots_next_start_ns(slots) != NEVER)
            wake_ns = MIN(wake_ns, slots_next_start_ns(slots) - SPIN_NS);
        if (slots_descriptor(slots) >= 0)
            poller_add(&poller, slots_descriptor(slots), POLLIN, NULL);
        station->busy_ns += clock_now_ns() - woken_ns;
        uplink_wait(uplink, &poller, wake_ns);
    }
    poller_free(&poller);
}

bool serve_loader(Uplink *uplink, const GroupPlan *group, uint64_t seed, int64_t *cpu_ns,
                  Error *error)
{
    const SlotsSetup setup = {
        .kind = group->loader,
        .loader = {.settings = group->loader_settings,
                   .target = group->target,
                   .allows_writes = group->allows_writes,
                   .timeout_us = group->timeout_us,
                   .slot_count = group->slot_count,
                   .seed = seed},
        .overload = group->dispatch.overload,
        .results = &uplink->data->outbox,
    };
    Station station = {.uplink = uplink, .send_by_ns = NEVER};
    if (!slots_open(&station.slots, &setup, error))
        return false;
    uplink_send_ready(uplink, 1, group->slot_count);
    run(&station, group->spins);
    /* Spinning is busy by design, and says nothing about the load. */
    *cpu_ns = group->spins ? 0 : station.busy_ns;
    slots_close(station.slots);
    return true;
}
