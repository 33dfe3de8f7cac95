#include "replay/channel/tcp.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

#include "common/file.h"
#include "replay/channel/stream.h"

/* Callers that say nothing are pushed out by later ones, so they cannot keep the peer out. */
enum { CALLER_LIMIT = 16, CONNECT_TIMEOUT_S = 10 };

typedef struct {
    int fd; /* -1 in a free place */
    char secret[SECRET_SIZE];
    size_t size;
} Caller;

typedef struct {
    int listener; /* -1 once the peer is in */
    int spare;    /* holds a descriptor for the first caller, or is -1 */
    char secret[SECRET_SIZE];
    Caller callers[CALLER_LIMIT];
    size_t call_count;
    Channel peer;
} Gate;

static void open_stream(Channel *channel, int fd)
{
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    stream_open(channel, fd, fd);
}

static void dismiss(Caller *caller)
{
    if (caller->fd >= 0)
        close(caller->fd);
    *caller = (Caller){.fd = -1};
}

static void close_once(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void stop_listening(Gate *gate)
{
    for (size_t i = 0; i < CALLER_LIMIT; i++)
        dismiss(&gate->callers[i]);
    close_once(&gate->listener);
    close_once(&gate->spare);
}

/* Takes as long whichever byte differs. */
static bool is_secret(const Gate *gate, const Caller *caller)
{
    int difference = 0;
    for (size_t i = 0; i < SECRET_SIZE; i++)
        difference |= gate->secret[i] ^ caller->secret[i];
    return !difference;
}

static void hear(Gate *gate, Caller *caller)
{
    const ssize_t size =
        read(caller->fd, caller->secret + caller->size, SECRET_SIZE - caller->size);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    caller->size += (size_t)MAX(size, 0);
    if (caller->size == SECRET_SIZE && is_secret(gate, caller)) {
        open_stream(&gate->peer, caller->fd);
        caller->fd = -1;
        stop_listening(gate);
    } else if (size <= 0 || caller->size == SECRET_SIZE) {
        dismiss(caller);
    }
}

static ssize_t read_gate(void *state, char *buffer, size_t capacity)
{
    Gate *gate = state;
    if (gate->peer.transport)
        return gate->peer.transport->read(gate->peer.state, buffer, capacity);
    close_once(&gate->spare);
    const int fd = accept4(gate->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0 && (errno == EMFILE || errno == ENFILE))
        return TRANSPORT_CLOSED;
    if (fd >= 0) {
        Caller *caller = &gate->callers[gate->call_count++ % CALLER_LIMIT];
        dismiss(caller);
        caller->fd = fd;
    }
    for (size_t i = 0; i < CALLER_LIMIT; i++) {
        if (gate->callers[i].fd >= 0)
            hear(gate, &gate->callers[i]);
    }
    return 0;
}

static ssize_t write_gate(void *state, Text bytes)
{
    const Channel *peer = &((Gate *)state)->peer;
    return peer->transport ? peer->transport->write(peer->state, bytes) : 0;
}

static void watch(void *state, bool wants_room, Poller *poller, bool *may_read)
{
    const Gate *gate = state;
    if (gate->peer.transport) {
        gate->peer.transport->watch(gate->peer.state, wants_room, poller, may_read);
        return;
    }
    poller_add(poller, gate->listener, POLLIN, may_read);
    for (size_t i = 0; i < CALLER_LIMIT; i++) {
        if (gate->callers[i].fd >= 0)
            poller_add(poller, gate->callers[i].fd, POLLIN, may_read);
    }
}

static void close_gate(void *state)
{
    Gate *gate = state;
    stop_listening(gate);
    channel_close(&gate->peer);
    free(gate);
}

static bool start_listening(int fd, const struct addrinfo *address)
{
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0;
}

static bool start_connection(int fd, const struct addrinfo *address)
{
    const struct timeval timeout = {.tv_sec = CONNECT_TIMEOUT_S};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    const bool is_connected = connect(fd, address->ai_addr, address->ai_addrlen) == 0;
    if (!is_connected && errno == EINPROGRESS)
        errno = ETIMEDOUT;
    return is_connected;
}

/* Tries each address that the far end's host has. */
static bool open_socket(const FarEnd *far, bool is_listener, int *fd, Error *error)
{
    const char *action = is_listener ? "listen on" : "connect to";
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses;
    const int cause = getaddrinfo(far->host, far->port, &hints, &addresses);
    if (cause)
        return error_set(error, "cannot %s %s: %s", action, far->host, gai_strerror(cause));
    const int type = SOCK_STREAM | SOCK_CLOEXEC | (is_listener ? SOCK_NONBLOCK : 0);
    *fd = -1;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        *fd = socket(address->ai_family, type, 0);
        if (*fd >= 0 && (is_listener ? start_listening : start_connection)(*fd, address))
            break;
        error_errno(error, "cannot %s %s port %s (see --listen)", action, far->host, far->port);
        if (*fd >= 0)
            close(*fd);
        *fd = -1;
    }
    freeaddrinfo(addresses);
    return *fd >= 0;
}

/* Puts in the port that was given out, and for "every address" a name that others can reach. */
static bool describe_listener(int listener, FarEnd *far, Error *error)
{
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    if (getsockname(listener, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, far->host, sizeof far->host, far->port,
                    sizeof far->port, NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return error_errno(error, "cannot tell which port is listening");
    if (strcmp(far->host, "0.0.0.0") == 0 || strcmp(far->host, "::") == 0)
        gethostname(far->host, sizeof far->host - 1);
    return true;
}

bool tcp_listen(const char *host, uint16_t port, Channel *near, FarEnd *far, Error *error)
{
    static const Transport transport = {
        .read = read_gate, .write = write_gate, .watch = watch, .close = close_gate};
    snprintf(far->host, sizeof far->host, "%s", host);
    snprintf(far->port, sizeof far->port, "%u", port);
    if (getrandom(far->secret, SECRET_SIZE, 0) != SECRET_SIZE)
        return error_errno(error, "cannot make a secret");
    int listener;
    if (!open_socket(far, true, &listener, error))
        return false;
    /* Too low a limit on open files shows now, and not as a peer that never answers. */
    int spare = fcntl(listener, F_DUPFD_CLOEXEC, 0);
    if (!(spare >= 0 || error_errno(error, "cannot listen on %s", host)) ||
        !describe_listener(listener, far, error)) {
        close_once(&spare);
        close(listener);
        return false;
    }
    Gate *gate = NEW(Gate);
    gate->listener = listener;
    gate->spare = spare;
    memcpy(gate->secret, far->secret, SECRET_SIZE);
    for (size_t i = 0; i < CALLER_LIMIT; i++)
        gate->callers[i].fd = -1;
    *near = (Channel){.transport = &transport, .state = gate};
    return true;
}

bool tcp_connect(const FarEnd *far, Channel *channel, Error *error)
{
    int fd;
    if (!open_socket(far, false, &fd, error))
        return false;
    if (!file_write(fd, (Text){far->secret, SECRET_SIZE}, FILE_STREAM)) {
        error_errno(error, "cannot write to %s port %s", far->host, far->port);
        close(fd);
        return false;
    }
    open_stream(channel, fd);
    return true;
}
