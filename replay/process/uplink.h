/* The far end of a link: takes requests, and answers the control messages by itself. */
#pragma once

#include "replay/channel/channel.h"

typedef struct {
    Channel *control;
    Channel *data;           /* may be the same */
    int64_t clock_offset_ns; /* what to add to the sender's times */
    int64_t pinged_ns;       /* when the latest ping came */
    bool is_draining;
    bool is_stopping; /* asked to, or cut off */
    bool is_cut;
} Uplink;

typedef void RequestHandler(void *context, const RequestRecord *request);

/* Deals with all that has arrived. */
void uplink_receive(Uplink *uplink, RequestHandler *handle, void *context);
void uplink_watch(Uplink *uplink, Poller *poller);
/* As uplink_watch and poller_wait. */
void uplink_wait(Uplink *uplink, Poller *poller, int64_t until_ns);
void uplink_send_ready(Uplink *uplink, uint64_t loader_count, uint64_t slot_count);
void uplink_send_failure(Uplink *uplink, const Error *error);
