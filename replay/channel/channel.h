/* A channel carries frames both ways, in batches, and never blocks: what does not fit waits in its
 * outbox, so two sides that both write cannot deadlock. Each kind only moves bytes. */
#pragma once

#include <sys/types.h>

#include "replay/poller.h"
#include "replay/record.h"
#include "replay/variant.h"

enum { TRANSPORT_CLOSED = -1 };

typedef struct {
    /* Each returns the bytes moved, which may be none, or TRANSPORT_CLOSED. */
    ssize_t (*read)(void *state, char *buffer, size_t capacity);
    ssize_t (*write)(void *state, Text bytes);
    /* Makes the next wait end when there is something to read, or room if that is wanted, and sees
     * to it that `*may_read` is then set. */
    void (*watch)(void *state, bool wants_room, Poller *poller, bool *may_read);
    /* Optional: a wait of its own, for one who has nothing else to watch. */
    void (*wait)(void *state, bool wants_room, int64_t until_ns);
    void (*close)(void *state);
} Transport;

/* A zeroed Channel is closed. */
typedef struct {
    const Transport *transport;
    void *state;
    Buffer outbox; /* append whole frames here */
    size_t sent;
    bool is_full; /* the last flush left some behind */
    Buffer inbox;
    size_t taken;
    bool may_read;
    bool has_ended;  /* nothing more will arrive */
    bool is_damaged; /* what arrived is no frame */
} Channel;

/* Writes as much of the outbox as fits. If the other side has gone, it is discarded. */
void channel_flush(Channel *channel);
/* Reads once, if a wait has shown that it is worth it. Whether anything came. */
bool channel_receive(Channel *channel);
/* The next whole and valid frame, or null. It may be changed, and lasts until the next receive. */
Frame *channel_next(Channel *channel);
void channel_watch(Channel *channel, Poller *poller);
/* Waits for this channel and all that is in the poller. */
void channel_wait(Channel *channel, Poller *poller, int64_t until_ns);
void channel_close(Channel *channel);

enum { FAR_END_DESCRIPTORS = 3, SECRET_SIZE = 32 };

/* What the other side needs to join a channel. It travels over the control channel. */
typedef struct {
    int32_t descriptors[FAR_END_DESCRIPTORS]; /* to be inherited */
    uint32_t descriptor_count;
    char host[256], port[8];
    char secret[SECRET_SIZE];
    uint64_t address; /* in memory that both sides share */
} FarEnd;

typedef struct {
    Variant variant;
    /* Whether the other side is a thread of this process. */
    bool is_in_process;
    /* Optional: whether, with these settings, the other side may be on another host. */
    bool (*crosses_hosts)(const void *settings);
    /* Makes the `index`th channel of a run. Both structs come zeroed. */
    bool (*create)(const void *settings, uint32_t index, Channel *near, FarEnd *far, Error *error);
    /* Takes over the far end's descriptors, even if it fails. */
    bool (*join)(const FarEnd *far, Channel *channel, Error *error);
} ChannelKind;

/* Closes this process's copies of the descriptors. */
void far_end_close(FarEnd *far);

VariantTable channel_variant;

extern const ChannelKind fifo_channel, shm_channel, socket_channel, local_channel;
