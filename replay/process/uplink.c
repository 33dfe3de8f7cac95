#include "replay/process/uplink.h"

static void take_message(Uplink *uplink, const Message *message)
{
    if (message->frame.type == FRAME_PING) {
        uplink->clock_offset_ns = message->values[1];
        uplink->pinged_ns = clock_now_ns();
        message_append(&uplink->control->outbox, FRAME_PONG, message->values[0], uplink->pinged_ns,
                       TEXT(""));
        channel_flush(uplink->control);
    } else if (message->frame.type == FRAME_DRAIN) {
        uplink->is_draining = true;
    } else {
        uplink->is_stopping = true;
        uplink->is_cut |= message->frame.type != FRAME_STOP;
    }
}

static void receive_from(Uplink *uplink, Channel *channel, RequestHandler *handle, void *context)
{
    channel_receive(channel);
    for (const Frame *frame; (frame = channel_next(channel));) {
        if (frame->type == FRAME_REQUEST)
            handle(context, (const RequestRecord *)frame);
        else
            take_message(uplink, (const Message *)frame);
    }
    if (channel->has_ended)
        uplink->is_stopping = uplink->is_cut = true;
}

void uplink_receive(Uplink *uplink, RequestHandler *handle, void *context)
{
    receive_from(uplink, uplink->control, handle, context);
    if (uplink->data != uplink->control)
        receive_from(uplink, uplink->data, handle, context);
}

static void watch_control(Uplink *uplink, Poller *poller)
{
    if (uplink->control == uplink->data)
        return;
    channel_flush(uplink->control);
    channel_watch(uplink->control, poller);
}

void uplink_watch(Uplink *uplink, Poller *poller)
{
    watch_control(uplink, poller);
    channel_watch(uplink->data, poller);
}

void uplink_wait(Uplink *uplink, Poller *poller, int64_t until_ns)
{
    watch_control(uplink, poller);
    channel_wait(uplink->data, poller, until_ns);
}

void uplink_send_ready(Uplink *uplink, uint64_t loader_count, uint64_t slot_count)
{
    /* Over the data channel, which shows that it works. */
    message_append(&uplink->data->outbox, FRAME_READY, (int64_t)loader_count, (int64_t)slot_count,
                   TEXT(""));
    channel_flush(uplink->data);
}

void uplink_send_failure(Uplink *uplink, const Error *error)
{
    message_append(&uplink->control->outbox, FRAME_FAILED, error->status, 0,
                   text_of(error->message));
    channel_flush(uplink->control);
}
