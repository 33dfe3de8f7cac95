#include "replay/channel/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LEAST_LENT = 8 * 1024, MOST_LENT = 64 * 1024 };
/* The pipe cannot hold so much that what it has yet to deliver is written over. */
enum { LENDING_SIZE = STREAM_PIPE_SIZE + 2 * MOST_LENT };

typedef struct {
    int in, out;
    char *lending; /* a ring whose pages are lent to the pipe; may be null */
    size_t lending_at;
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

/* A plain write has the kernel allocate, clear and free a page for every page that it carries,
 * which costs several times as much as this copy. */
static ssize_t lend(Stream *stream, Text bytes)
{
    const size_t room = MIN(LENDING_SIZE - stream->lending_at, (size_t)MOST_LENT);
    const struct iovec lent = {stream->lending + stream->lending_at, MIN(bytes.size, room)};
    memcpy(lent.iov_base, bytes.data, lent.iov_len);
    const ssize_t size = vmsplice(stream->out, &lent, 1, SPLICE_F_NONBLOCK);
    if (size > 0)
        stream->lending_at = (stream->lending_at + (size_t)size) % LENDING_SIZE;
    return size;
}

static ssize_t write_stream(void *state, Text bytes)
{
    Stream *stream = state;
    /* Some sandboxes forbid lending. */
    const ssize_t lent = stream->lending && bytes.size >= LEAST_LENT ? lend(stream, bytes) : 0;
    return lent > 0 ? lent : moved(write(stream->out, bytes.data, bytes.size));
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
    if (stream->lending)
        munmap(stream->lending, LENDING_SIZE);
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
    *stream = (Stream){.in = in, .out = out};
    *channel = (Channel){.transport = &transport, .state = stream};
}

void stream_open_pipes(Channel *channel, int in, int out)
{
    stream_open(channel, in, out);
    const int size = fcntl(out, F_GETPIPE_SZ);
    if (size < 0 || size > STREAM_PIPE_SIZE)
        return;
    /* Not from malloc, which would reuse pages that the pipe may hold after the close. */
    void *pages =
        mmap(NULL, LENDING_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ((Stream *)channel->state)->lending = pages == MAP_FAILED ? NULL : pages;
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
