#include "replay/process/dialogue.h"

#include "replay/process/greeting.h"

enum { FIRST_CLOCK_SAMPLES = 10, MOST_LOADERS = 4096 };

void dialogue_write_briefing(Link *link, const FarEnd *far)
{
    const Briefing briefing = {.data = *far,
                               .seed = link->setup.seed,
                               .has_data_channel = link->data == &link->own_data,
                               .is_host = link->kind->is_host};
    buffer_append(&link->briefing, (Text){(const char *)&briefing, sizeof briefing});
    group_plan_write(link->setup.group, &link->briefing);
}

void dialogue_send(Link *link, FrameType type, int64_t first, int64_t second, Text text)
{
    message_append(&link->process.control.outbox, type, first, second, text);
}

void dialogue_brief(Link *link)
{
    dialogue_send(link, FRAME_CONFIGURE, 0, 0, buffer_text(&link->briefing));
    link->state = LINK_AWAITS_READY;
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

void dialogue_ping(Link *link)
{
    dialogue_send(link, FRAME_PING, clock_now_ns(), link->clock.offset_ns, TEXT(""));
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
        dialogue_ping(link);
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
    dialogue_ping(link);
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
        link_note_failure(link, error, false);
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
        dialogue_brief(link);
    return status != GREETING_WRONG;
}

bool dialogue_receive(Link *link, Channel *channel, Error *error)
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

bool dialogue_receive_the_rest(Link *link, Channel *channel, Error *error)
{
    for (channel->may_read = true; channel_receive(channel); channel->may_read = true) {
        if (!take_frames(link, channel, error))
            return false;
    }
    return true;
}
