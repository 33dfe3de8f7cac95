/* Framing over any transport, and the table of channels. */
#include "replay/channel/channel.h"

#include <unistd.h>

#define READ_SIZE (64 * KIB)

static const ChannelKind *const channels[] = {
    &fifo_channel,
    &shm_channel,
    &socket_channel,
    &local_channel,
};

const Variant *channel_variant(size_t index)
{
    return index < COUNT_OF(channels) ? &channels[index]->variant : NULL;
}

void channel_flush(Channel *channel)
{
    for (ssize_t written = 1; written && channel->sent < channel->outbox.size;) {
        const Text unsent = text_after(buffer_text(&channel->outbox), channel->sent);
        written = channel->transport ? channel->transport->write(channel->state, unsent)
                                     : TRANSPORT_CLOSED;
        channel->sent += written == TRANSPORT_CLOSED ? unsent.size : (size_t)written;
    }
    channel->is_full = channel->sent < channel->outbox.size;
    /* Frames are built in place, so the outbox must stay aligned. */
    const size_t droppable = channel->sent - channel->sent % FRAME_ALIGNMENT;
    if (!channel->is_full) {
        channel->outbox.size = channel->sent = 0;
    } else if (droppable >= channel->outbox.size / 2) {
        buffer_drop(&channel->outbox, droppable);
        channel->sent -= droppable;
    }
}

bool channel_receive(Channel *channel)
{
    if (!channel->may_read || channel->has_ended || !channel->transport)
        return false;
    channel->may_read = false;
    if (channel->taken)
        buffer_drop(&channel->inbox, channel->taken);
    channel->taken = 0;
    char *room = buffer_reserve(&channel->inbox, READ_SIZE);
    const ssize_t size = channel->transport->read(channel->state, room, READ_SIZE);
    if (size == TRANSPORT_CLOSED)
        channel->has_ended = true;
    else
        channel->inbox.size += (size_t)size;
    return size > 0;
}

Frame *channel_next(Channel *channel)
{
    const size_t available = channel->inbox.size - channel->taken;
    if (available < sizeof(Frame))
        return NULL;
    Frame *frame = (Frame *)(channel->inbox.data + channel->taken);
    if (frame->size > available && frame->size <= FRAME_LIMIT)
        return NULL;
    if (UNLIKELY(frame->size > FRAME_LIMIT || !frame_is_valid(frame))) {
        channel->is_damaged = channel->has_ended = true;
        return NULL;
    }
    channel->taken += frame->size;
    return frame;
}

void channel_watch(Channel *channel, Poller *poller)
{
    if (channel->transport && !channel->has_ended)
        channel->transport->watch(channel->state, channel->is_full, poller, &channel->may_read);
}

void channel_wait(Channel *channel, Poller *poller, int64_t until_ns)
{
    if (channel->transport->wait && !poller->descriptors.count && !poller->has_work) {
        channel->transport->wait(channel->state, channel->is_full, until_ns);
        channel->may_read = true;
        return;
    }
    channel_watch(channel, poller);
    poller_wait(poller, until_ns);
}

void channel_close(Channel *channel)
{
    if (channel->transport)
        channel->transport->close(channel->state);
    buffer_free(&channel->inbox);
    buffer_free(&channel->outbox);
    *channel = (Channel){0};
}

void far_end_close(FarEnd *far)
{
    while (far->descriptor_count)
        close(far->descriptors[--far->descriptor_count]);
}
