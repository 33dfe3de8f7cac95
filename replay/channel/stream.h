/* The transport over descriptors: two pipes, a socket, or stdin and stdout. */
#pragma once

#include "replay/channel/channel.h"

/* The largest pipe that gets the quicker way of writing. */
enum { STREAM_PIPE_SIZE = 512 * 1024 };

/* Takes over the descriptors, which may be one and the same. */
void stream_open(Channel *channel, int in, int out);
/* The same, but faster, for pipes whose other ends only a channel reads. */
void stream_open_pipes(Channel *channel, int in, int out);
/* A connected pair of Unix sockets, of which `*far` is for the caller to pass on and close. */
MUST_CHECK bool stream_open_pair(Channel *near, int *far, Error *error);
