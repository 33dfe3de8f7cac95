#include "replay/channel/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    int in, out;
} Stream;

static ssize_t moved(ssize_t size)
{
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return size > 0 ? size : TRANSPORT_CLOSED;
}

static ssize_t read_stream(void *state, char *buffer, size_t capacity)
{
    return moved(read(((Stream *)state)->in, buffer, capacity));
}

static ssize_t write_stream(void *state, Text bytes)
{
    return moved(write(((Stream *)state)->out, bytes.data, bytes.size));
}

static void watch(void *state, bool wants_room, Poller *poller, bool *may_read)
{
    const Stream *stream = state;
    poller_add(poller, stream->in, POLLIN, may_read);
    if (wants_room)
        poller_add(poller, stream->out, POLLOUT, NULL);
}

static void close_stream(void *state)
{
    Stream *stream = state;
    if (stream->out != stream->in)
        close(stream->out);
    close(stream->in);
    free(stream);
}

static void adopt(int fd)
{
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}

void stream_open(Channel *channel, int in, int out)
{
    static const Transport transport = {
        .read = read_stream, .write = write_stream, .watch = watch, .close = close_stream};
    adopt(in);
    adopt(out);
    Stream *stream = NEW(Stream);
    *stream = (Stream){in, out};
    *channel = (Channel){.transport = &transport, .state = stream};
}

bool stream_open_pair(Channel *near, int *far, Error *error)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
        return error_errno(error, "cannot make a pair of sockets");
    stream_open(near, pair[0], pair[0]);
    *far = pair[1];
    return true;
}
