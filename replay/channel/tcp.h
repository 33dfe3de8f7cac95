/* The transport over TCP. The listener admits one peer, which must first send a random secret. */
#pragma once

#include "replay/channel/channel.h"

/* Port 0 is any that is free. The channel moves nothing until the peer has been admitted. */
MUST_CHECK bool tcp_listen(const char *host, uint16_t port, Channel *near, FarEnd *far,
                           Error *error);
MUST_CHECK bool tcp_connect(const FarEnd *far, Channel *channel, Error *error);
