#include "replay/generator/feed.h"

/* What may be outstanding beyond a request for each slot. */
enum { QUEUE_LIMIT = 16384 };
#define QUEUE_BYTE_LIMIT (8 * MIB)
/* Longer than a reader keeps back what a pipe has delivered. */
#define STALL_NS (500 * NS_PER_MS)

bool feed_open(Feed *feed, const FeedSettings *settings, bool is_simulated, Error *error)
{
    *feed = (Feed){
        .settings = settings,
        .duration_ns = settings->duration_us ? settings->duration_us * NS_PER_US : NEVER,
        .requests_left = settings->request_limit ? settings->request_limit : UINT64_MAX,
    };
    return supply_open(&feed->supply, settings->has_trace ? &settings->trace : NULL, is_simulated,
                       error);
}

void feed_start(Feed *feed, Outlet *outlet, int64_t origin_ns, uint64_t seed)
{
    Random seeds = {seed};
    feed->outlet = outlet;
    feed->origin_ns = origin_ns;
    feed->service_random = (Random){random_next(&seeds)};
    feed->generator = feed->settings->kind->open(&(GeneratorSetup){
        .settings = feed->settings->settings,
        .seed = random_next(&seeds),
        .slot_count = outlet->slot_count,
        .round_trip_ns = outlet->round_trip_ns,
    });
}

static bool has_room(const Feed *feed)
{
    const uint64_t slot_count = feed->outlet->slot_count;
    return feed->outstanding < slot_count || (feed->outstanding - slot_count < QUEUE_LIMIT &&
                                              feed->outstanding_bytes < QUEUE_BYTE_LIMIT);
}

int64_t feed_next_due_ns(Feed *feed, int64_t now_ns)
{
    const RequestRecord *upcoming = feed->requests_left ? supply_peek(&feed->supply) : NULL;
    if (!upcoming || !has_room(feed))
        return NEVER;
    const int64_t due_ns =
        feed->settings->kind->next_due_ns(feed->generator, upcoming, now_ns - feed->origin_ns);
    return due_ns < feed->duration_ns ? feed->origin_ns + due_ns : NEVER;
}

int64_t feed_await_trace(Feed *feed, int64_t now_ns)
{
    if (!feed->supply.is_piped || feed->duration_ns == NEVER)
        return NEVER;
    if (feed->left_when_starved != feed->requests_left)
        feed->starved_since_ns = now_ns;
    feed->left_when_starved = feed->requests_left;
    const int64_t end_ns =
        MAX(feed->origin_ns + feed->duration_ns, feed->starved_since_ns + STALL_NS);
    if (now_ns < end_ns)
        return end_ns;
    feed->requests_left = 0;
    feed->supply.is_starved = false;
    return NEVER;
}

Ticket *feed_take(Feed *feed, Tickets *tickets, int64_t due_ns)
{
    const FeedSettings *settings = feed->settings;
    Ticket *ticket = tickets_issue(tickets, supply_peek(&feed->supply));
    RequestRecord *request = ticket->request;
    supply_pop(&feed->supply);
    request->due_ns = due_ns;
    if (settings->service.is_given)
        request->service_ns = random_time_draw_ns(&settings->service, &feed->service_random);
    settings->kind->take(feed->generator, request);
    feed->requests_left--;
    feed->outstanding++;
    feed->outstanding_bytes += request->frame.size;
    return ticket;
}

static bool is_in_session(const Feed *feed, const RequestRecord *request)
{
    return feed->settings->keeps_sessions && request->user_key;
}

bool feed_lets_go(Feed *feed, Ticket *ticket)
{
    if (!is_in_session(feed, ticket->request))
        return true;
    ticket->request->flags |= REQUEST_IS_AWAITED;
    return sessions_enter(&feed->sessions, ticket);
}

Ticket *feed_acknowledge(Feed *feed, const RequestRecord *request, int64_t end_ns)
{
    const GeneratorKind *kind = feed->settings->kind;
    feed->outstanding--;
    feed->outstanding_bytes -= request->frame.size;
    if (kind->acknowledge)
        kind->acknowledge(feed->generator, request, end_ns - feed->origin_ns);
    Ticket *next =
        is_in_session(feed, request) ? sessions_leave(&feed->sessions, request->user_key) : NULL;
    if (next && next->request->due_ns < end_ns)
        next->request->flags |= REQUEST_WAITED_FOR_SESSION;
    return next;
}

void feed_close(Feed *feed)
{
    if (feed->generator && feed->settings->kind->close)
        feed->settings->kind->close(feed->generator);
    free(feed->generator);
    sessions_free(&feed->sessions);
    supply_close(&feed->supply);
}
