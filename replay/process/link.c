#include "replay/process/link.h"

#include "common/duration.h"
#include "replay/process/dialogue.h"

#define BATCH_SIZE (32 * KIB)
#define EXIT_PATIENCE_NS (5 * NS_PER_S)
#define DEATH_PATIENCE_NS (250 * NS_PER_MS)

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
    dialogue_write_briefing(link, &far);
    const ProcessSetup spawning = {&far, setup->launcher, group->remote_program};
    const bool is_spawned = link->kind->spawn(&link->process, &spawning, error);
    far_end_close(&far);
    if (!is_spawned)
        return false;
    link->state = LINK_AWAITS_GREETING;
    link->next_ping_ns = clock_now_ns() + ping_period_ns(link);
    if (!link->kind->greets)
        dialogue_brief(link);
    return true;
}

void link_note_failure(Link *link, const Error *error, bool names_loader)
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
    link_note_failure(link, &error, true);
    buffer_free(&ending);
    buffer_free(&message);
    lose_all(link, now_ns);
}

static bool check_present(Link *link, Error *error)
{
    Channel *control = &link->process.control;
    /* The cause of a failed start, and the last words of a stop, come over the control channel. */
    if (!control->has_ended && !(link->data->has_ended && link->state == LINK_RUNNING))
        return true;
    if (link->state == LINK_AWAITS_GREETING)
        return error_set(error, "it ended without starting ts-replay");
    if (!dialogue_receive_the_rest(link, link->data, error) ||
        !dialogue_receive_the_rest(link, control, error))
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
        dialogue_ping(link);
    return true;
}

void link_receive(Link *link, int64_t now_ns)
{
    Error error;
    if (link->state == LINK_CLOSED ||
        (dialogue_receive(link, &link->own_data, &error) &&
         dialogue_receive(link, &link->process.control, &error) && check_present(link, &error) &&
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
        dialogue_send(link, FRAME_DRAIN, 0, 0, TEXT(""));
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
        dialogue_send(link, FRAME_STOP, 0, 0, TEXT(""));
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
        link_note_failure(link, &error, true);
    }
    buffer_free(&ending);
    buffer_free(&link->briefing);
    buffer_free(&link->last_words);
}
