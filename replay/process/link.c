#include "replay/process/link.h"

#include "common/duration.h"
#include "replay/process/greeting.h"

#define BATCH_SIZE (32 * KIB)
#define EXIT_PATIENCE_NS (5 * NS_PER_S)
#define DEATH_PATIENCE_NS (250 * NS_PER_MS)
enum { FIRST_CLOCK_SAMPLES = 10, MOST_LOADERS = 4096 };

static void lose(Link *link, Ticket *ticket, int64_t now_ns)
{
    const Outcome outcome = link->is_abandoned ? OUTCOME_CANCELLED : OUTCOME_LOST;
    ResultRecord result = result_record_unrun(ticket->request, outcome, now_ns);
    result.loader_plus_one = link->kind->is_host ? 0 : link->first_loader + 1;
    tickets_finish(link->setup.tickets, ticket, &result);
}

static void lose_all(Link *link, int64_t now_ns)
{
    const Tickets *tickets = link->setup.tickets;
    for (uint32_t id = 0; link->outlet.outstanding && id < tickets->count; id++) {
        Ticket *ticket = tickets_find(tickets, id, &link->outlet);
        if (ticket)
            lose(link, ticket, now_ns);
    }
}

static void deliver(Outlet *outlet, Ticket *ticket)
{
    Link *link = (Link *)outlet;
    if (UNLIKELY(link->state == LINK_CLOSED)) {
        lose(link, ticket, clock_now_ns());
        return;
    }
    buffer_append(&link->data->outbox, frame_bytes(&ticket->request->frame));
    if (link->data->outbox.size >= BATCH_SIZE && !link->data->is_full)
        channel_flush(link->data);
}

static int64_t ping_period_ns(const Link *link)
{
    return MIN(link->setup.group->link_timeout_us * NS_PER_US / 8, NS_PER_S);
}

static void write_briefing(Link *link, const FarEnd *far)
{
    const Briefing briefing = {.data = *far,
                               .seed = link->setup.seed,
                               .has_data_channel = link->data == &link->own_data,
                               .is_host = link->kind->is_host};
    buffer_append(&link->briefing, (Text){(const char *)&briefing, sizeof briefing});
    group_plan_write(link->setup.group, &link->briefing);
}

static void send_message(Link *link, FrameType type, int64_t first, int64_t second, Text text)
{
    message_append(&link->process.control.outbox, type, first, second, text);
}

static void brief(Link *link)
{
    send_message(link, FRAME_CONFIGURE, 0, 0, buffer_text(&link->briefing));
    link->state = LINK_AWAITS_READY;
}

bool link_open(Link *link, const LinkSetup *setup, Error *error)
{
    const GroupPlan *group = setup->group;
    const ChannelKind *channel = group->channel;
    const bool has_own_data =
        setup->launcher ? group_plan_channel_crosses_hosts(group) : !channel->is_in_process;
    *link = (Link){.outlet = {.deliver = deliver}, .setup = *setup, .state = LINK_CLOSED};
    link->kind = setup->launcher ? &remote_process : has_own_data ? &local_process : &main_process;
    link->data = has_own_data ? &link->own_data : &link->process.control;
    FarEnd far = {0};
    if (has_own_data &&
        !channel->create(group->channel_settings, setup->index, link->data, &far, error))
        return false;
    write_briefing(link, &far);
    const ProcessSetup spawning = {&far, setup->launcher, group->remote_program};
    const bool is_spawned = link->kind->spawn(&link->process, &spawning, error);
    far_end_close(&far);
    if (!is_spawned)
        return false;
    link->state = LINK_AWAITS_GREETING;
    link->next_ping_ns = clock_now_ns() + ping_period_ns(link);
    if (!link->kind->greets)
        brief(link);
    return true;
}

/* Only the first failure is kept, as the rest follow from it. */
static void note_failure(Link *link, const Error *error, bool names_loader)
{
    if (link->has_failed)
        return;
    link->has_failed = true;
    link->failure = *error;
    if (link->setup.launcher)
        error_prefix(&link->failure, "remote '%s': ", link->setup.launcher);
    else if (names_loader)
        error_prefix(&link->failure, "loader %u: ", link->setup.index);
}

static void shut(Link *link, int64_t patience_ns, Buffer *ending)
{
    channel_close(&link->own_data);
    if (link->state != LINK_CLOSED)
        link->kind->stop(&link->process, patience_ns, ending);
    link->state = LINK_CLOSED;
}

static void give_up(Link *link, const Error *cause, int64_t now_ns)
{
    Buffer ending = {0}, message = {0};
    const bool was_silent = link->state == LINK_AWAITS_GREETING;
    shut(link, DEATH_PATIENCE_NS, &ending);
    buffer_printf(&message, "%s", cause->message);
    if (ending.size)
        buffer_printf(&message, " (%s)", buffer_string(&ending));
    if (was_silent && link->last_words.size)
        buffer_printf(&message, "; it printed '%s'", buffer_string(&link->last_words));
    Error error;
    error_set(&error, "%s", buffer_string(&message));
    note_failure(link, &error, true);
    buffer_free(&ending);
    buffer_free(&message);
    lose_all(link, now_ns);
}

static bool take_result(Link *link, ResultRecord *result, Error *error)
{
    Ticket *ticket = tickets_find(link->setup.tickets, result->id, &link->outlet);
    if (UNLIKELY(!ticket || result->loader_plus_one > link->outlet.loader_count))
        return error_set(error, "it sent a result that answers no request");
    if (UNLIKELY(result->start_ns < ticket->request->due_ns))
        return error_set(error, "it started a request early");
    if (result->loader_plus_one)
        result->loader_plus_one += link->first_loader;
    tickets_finish(link->setup.tickets, ticket, result);
    return true;
}

static void ping(Link *link)
{
    send_message(link, FRAME_PING, clock_now_ns(), link->clock.offset_ns, TEXT(""));
}

static bool take_ready(Link *link, const Message *ready, Error *error)
{
    const int64_t loader_count = ready->values[0], slot_count = ready->values[1];
    if (link->state != LINK_AWAITS_READY || loader_count < 1 || loader_count > MOST_LOADERS ||
        slot_count != loader_count * link->setup.group->slot_count)
        return error_set(error, "it sent a message that makes no sense");
    link->outlet.loader_count = (uint64_t)loader_count;
    link->outlet.slot_count = (uint64_t)slot_count;
    link->state = link->kind->is_host ? LINK_COMPARES_CLOCKS : LINK_RUNNING;
    if (link->kind->is_host)
        ping(link);
    return true;
}

static void take_pong(Link *link, const Message *pong)
{
    if (link->kind->is_host)
        clock_estimate_add(&link->clock, pong->values[0], pong->values[1], clock_now_ns());
    if (link->state != LINK_COMPARES_CLOCKS)
        return;
    link->outlet.round_trip_ns = MIN(MAX(link->clock.round_trip_ns, 0), NS_PER_S);
    if (link->clock.sample_count == FIRST_CLOCK_SAMPLES)
        link->state = LINK_RUNNING;
    /* Each ping carries the offset as it stands. */
    ping(link);
}

static bool take_message(Link *link, const Message *message, Error *error)
{
    switch (message->frame.type) {
    case FRAME_READY:
        return take_ready(link, message, error);
    case FRAME_PONG:
        take_pong(link, message);
        return true;
    case FRAME_FAILED:
        error_format(error, message->values[0] == STATUS_USAGE ? STATUS_USAGE : STATUS_FAILED,
                     "%.*s", TEXT_ARGS(message_text(message)));
        note_failure(link, error, false);
        return true;
    case FRAME_STOPPED:
        link->cpu_ns = message->values[0];
        return true;
    default:
        return error_set(error, "it sent a message that makes no sense");
    }
}

static bool take_frames(Link *link, Channel *channel, Error *error)
{
    for (Frame *frame; (frame = channel_next(channel));) {
        if (!(frame->type == FRAME_RESULT ? take_result(link, (ResultRecord *)frame, error)
                                          : take_message(link, (Message *)frame, error)))
            return false;
    }
    return !channel->is_damaged || error_set(error, "what it sent is damaged");
}

static bool take_greeting(Link *link, Error *error)
{
    const GreetingStatus status =
        greeting_take(&link->process.control.inbox, &link->last_words, error);
    if (status == GREETING_HEARD)
        brief(link);
    return status != GREETING_WRONG;
}

static bool receive_from(Link *link, Channel *channel, Error *error)
{
    if (!channel_receive(channel))
        return true;
    if (link->state == LINK_AWAITS_GREETING && channel == &link->process.control &&
        !take_greeting(link, error))
        return false;
    if (link->state == LINK_AWAITS_GREETING)
        return true;
    link->silence_ns = 0;
    return take_frames(link, channel, error);
}

/* What a process wrote before it went still counts. */
static bool receive_the_rest(Link *link, Channel *channel, Error *error)
{
    for (channel->may_read = true; channel_receive(channel); channel->may_read = true) {
        if (!take_frames(link, channel, error))
            return false;
    }
    return true;
}

static bool check_present(Link *link, Error *error)
{
    Channel *control = &link->process.control;
    /* The cause of a failed start, and the last words of a stop, come over the control channel. */
    if (!control->has_ended && !(link->data->has_ended && link->state == LINK_RUNNING))
        return true;
    if (link->state == LINK_AWAITS_GREETING)
        return error_set(error, "it ended without starting ts-replay");
    if (!receive_the_rest(link, link->data, error) || !receive_the_rest(link, control, error))
        return false;
    return error_set(error, link->kind->is_host ? "the link was cut" : "it died");
}

static bool check_awake(Link *link, int64_t now_ns, Error *error)
{
    if (now_ns < link->next_ping_ns)
        return true;
    /* Starting may take a login. */
    const int64_t timeout_us =
        link->setup.group->link_timeout_us * (link->state < LINK_RUNNING ? 2 : 1);
    if (link->silence_ns >= timeout_us * NS_PER_US)
        return error_set(error, "no answer for %s (see --link-timeout)",
                         duration_format(timeout_us).text);
    link->silence_ns += ping_period_ns(link);
    link->next_ping_ns = now_ns + ping_period_ns(link);
    if (link->state == LINK_RUNNING)
        ping(link);
    return true;
}

void link_receive(Link *link, int64_t now_ns)
{
    Error error;
    if (link->state == LINK_CLOSED ||
        (receive_from(link, &link->own_data, &error) &&
         receive_from(link, &link->process.control, &error) && check_present(link, &error) &&
         check_awake(link, now_ns, &error)))
        return;
    if (link->state == LINK_STOPPING && link->process.control.has_ended)
        link_close(link);
    else
        give_up(link, &error, now_ns);
}

int64_t link_watch(Link *link, Poller *poller)
{
    if (link->state == LINK_CLOSED)
        return NEVER;
    channel_flush(&link->process.control);
    channel_flush(&link->own_data);
    channel_watch(&link->process.control, poller);
    channel_watch(&link->own_data, poller);
    return link->next_ping_ns;
}

void link_drain(Link *link)
{
    if (link->state == LINK_RUNNING)
        send_message(link, FRAME_DRAIN, 0, 0, TEXT(""));
}

void link_abandon(Link *link)
{
    const int64_t now_ns = clock_now_ns();
    link->is_abandoned = true;
    Buffer ending = {0};
    shut(link, 0, &ending);
    buffer_free(&ending);
    lose_all(link, now_ns);
}

void link_stop(Link *link)
{
    if (link->state == LINK_RUNNING) {
        send_message(link, FRAME_STOP, 0, 0, TEXT(""));
        link->state = LINK_STOPPING;
    } else {
        link_close(link);
    }
}

void link_close(Link *link)
{
    Buffer ending = {0};
    const bool was_asked = link->state == LINK_STOPPING;
    shut(link, was_asked ? EXIT_PATIENCE_NS : DEATH_PATIENCE_NS, &ending);
    if (was_asked && ending.size) {
        Error error;
        error_set(&error, "it ended badly (%s)", buffer_string(&ending));
        note_failure(link, &error, true);
    }
    buffer_free(&ending);
    buffer_free(&link->briefing);
    buffer_free(&link->last_words);
}
