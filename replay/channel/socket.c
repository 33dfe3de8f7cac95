/* The socket channel: a pair of Unix sockets, or a TCP connection. */
#include "replay/channel/stream.h"
#include "replay/channel/tcp.h"

typedef enum { FAMILY_UNIX, FAMILY_TCP } Family;

typedef struct {
    Family family;
    const char *host;
    uint32_t first_port;
} SocketSettings;

static const char *family_name(size_t index)
{
    static const char *const names[] = {"unix", "tcp", NULL};
    return names[index];
}

static const Option options[] = {
    {"socket", 0, "KIND", "the kind of socket (default unix)", option_choice,
     offsetof(SocketSettings, family), .choice = family_name},
    {"listen", 0, "ADDRESS", "use TCP, and listen on this address (default 127.0.0.1)",
     option_string, .offset = offsetof(SocketSettings, host)},
    {"port", 0, "N", "use TCP, with a port for each channel from N up (default any)", option_uint32,
     offsetof(SocketSettings, first_port), .min = 1, .max = UINT16_MAX},
    {0},
};

static bool is_tcp(const void *argument)
{
    const SocketSettings *settings = argument;
    return settings->family == FAMILY_TCP || settings->host || settings->first_port;
}

static bool create(const void *argument, uint32_t index, Channel *near, FarEnd *far, Error *error)
{
    const SocketSettings *settings = argument;
    if (is_tcp(settings)) {
        const uint32_t port = settings->first_port ? settings->first_port + index : 0;
        if (port > UINT16_MAX)
            return error_usage(error, "--port %u leaves too few ports", settings->first_port);
        return tcp_listen(settings->host ? settings->host : "127.0.0.1", (uint16_t)port, near, far,
                          error);
    }
    if (!stream_open_pair(near, &far->descriptors[0], error))
        return false;
    far->descriptor_count = 1;
    return true;
}

static bool join(const FarEnd *far, Channel *channel, Error *error)
{
    if (!far->descriptor_count)
        return tcp_connect(far, channel, error);
    stream_open(channel, far->descriptors[0], far->descriptors[0]);
    return true;
}

const ChannelKind socket_channel = {
    .variant = {"socket", options, sizeof(SocketSettings), NULL},
    .crosses_hosts = is_tcp,
    .create = create,
    .join = join,
};
