#include "replay/loader/http/driver.h"

#include <sys/epoll.h>
#include <unistd.h>

#include "common/memory.h"
#include "replay/clock.h"

/* libcurl searches all of a multi handle's connections for each request, so slots are split into
 * lanes that have one each. Over HTTP/2, a lane's requests share a connection. */
enum { LANE_SLOTS = 16 };
enum { EVENT_BATCH = 256 };

typedef struct {
    Driver *driver;
    CURLM *multi; /* made when it is first needed */
    int64_t timer_ns;
} Lane;

typedef struct {
    Lane *lane;         /* null while libcurl has no use for it */
    uint32_t events;    /* that the epoll watches for */
    bool is_connection; /* so that we hear when it is closed, unlike the resolver's descriptors */
} Socket;

struct Driver {
    int epoll;
    bool multiplexes;
    TransferEnd *on_end;
    Lane *lanes;
    size_t lanes_in_use;
    LIST(Socket) sockets; /* by descriptor */
};

static Socket *socket_at(Driver *driver, int fd)
{
    while (driver->sockets.count <= (size_t)fd)
        LIST_PUSH(&driver->sockets, (Socket){0});
    return &driver->sockets.items[fd];
}

static void watch(Driver *driver, int fd, uint32_t events)
{
    Socket *socket = socket_at(driver, fd);
    if (socket->events == events)
        return;
    const int change = !events ? EPOLL_CTL_DEL : socket->events ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;
    /* A socket that the kernel has no room to watch ends in its request's timeout. */
    const bool is_changed =
        epoll_ctl(driver->epoll, change, fd, &(struct epoll_event){events, {.fd = fd}}) == 0;
    socket->events = is_changed ? events : 0;
}

/* libcurl lets go of a connection after each request, and wants it watched again for the next.
 * Leaving it in the epoll saves two system calls a request. */
static int on_socket(CURL *handle, curl_socket_t fd, int what, void *lane, void *unused)
{
    Driver *driver = ((Lane *)lane)->driver;
    Socket *socket = socket_at(driver, fd);
    socket->lane = what == CURL_POLL_REMOVE ? NULL : lane;
    if (socket->lane)
        watch(driver, fd,
              (what & CURL_POLL_IN ? EPOLLIN : 0U) | (what & CURL_POLL_OUT ? EPOLLOUT : 0U));
    else if (!socket->is_connection)
        watch(driver, fd, 0);
    return 0;
}

static curl_socket_t open_socket(void *driver, curlsocktype purpose, struct curl_sockaddr *address)
{
    const int fd = socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
    if (fd >= 0)
        *socket_at(driver, fd) = (Socket){.is_connection = true};
    return fd;
}

static int close_socket(void *driver, curl_socket_t fd)
{
    *socket_at(driver, fd) = (Socket){0};
    return close(fd) != 0;
}

static int on_timer(CURLM *multi, long timeout_ms, void *lane)
{
    ((Lane *)lane)->timer_ns = timeout_ms < 0    ? NEVER
                               : timeout_ms == 0 ? 0
                                                 : clock_now_ns() + timeout_ms * NS_PER_MS;
    return 0;
}

bool driver_open(Driver **driver, uint32_t slot_count, bool multiplexes, TransferEnd *on_end,
                 Error *error)
{
    const int epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0)
        return error_errno(error, "cannot make an epoll");
    *driver = NEW(Driver);
    **driver = (Driver){.epoll = epoll,
                        .multiplexes = multiplexes,
                        .on_end = on_end,
                        .lanes = memory_new(slot_count / LANE_SLOTS + 1, sizeof(Lane))};
    return true;
}

void driver_adopt(Driver *driver, CURL *handle)
{
    SET_OPTION(handle, OPENSOCKETFUNCTION, open_socket);
    SET_OPTION(handle, OPENSOCKETDATA, driver);
    SET_OPTION(handle, CLOSESOCKETFUNCTION, close_socket);
    SET_OPTION(handle, CLOSESOCKETDATA, driver);
}

static void add_lane(Driver *driver)
{
    Lane *lane = &driver->lanes[driver->lanes_in_use++];
    *lane = (Lane){.driver = driver, .multi = libcurl.multi_init(), .timer_ns = NEVER};
    if (!lane->multi)
        memory_exhausted();
    libcurl.multi_setopt(lane->multi, CURLMOPT_SOCKETFUNCTION, on_socket);
    libcurl.multi_setopt(lane->multi, CURLMOPT_SOCKETDATA, lane);
    libcurl.multi_setopt(lane->multi, CURLMOPT_TIMERFUNCTION, on_timer);
    libcurl.multi_setopt(lane->multi, CURLMOPT_TIMERDATA, lane);
    /* By default, connections are closed whenever few requests are under way. */
    libcurl.multi_setopt(lane->multi, CURLMOPT_MAXCONNECTS, (long)LANE_SLOTS);
    libcurl.multi_setopt(lane->multi, CURLMOPT_PIPELINING,
                         (long)(driver->multiplexes ? CURLPIPE_MULTIPLEX : CURLPIPE_NOTHING));
}

void driver_start(Driver *driver, CURL *handle, uint32_t slot)
{
    while (driver->lanes_in_use <= slot / LANE_SLOTS)
        add_lane(driver);
    /* Its other failures are for handles that are invalid or under way. */
    if (libcurl.multi_add_handle(driver->lanes[slot / LANE_SLOTS].multi, handle) != CURLM_OK)
        memory_exhausted();
}

void driver_abandon(Driver *driver, CURL *handle, uint32_t slot)
{
    libcurl.multi_remove_handle(driver->lanes[slot / LANE_SLOTS].multi, handle);
}

int driver_descriptor(const Driver *driver)
{
    return driver->epoll;
}

/* Transfers are collected at once, so that each is stamped with its own end. */
static void act(Lane *lane, curl_socket_t fd, int news)
{
    int count;
    if (libcurl.multi_socket_action(lane->multi, fd, news, &count) == CURLM_OUT_OF_MEMORY)
        memory_exhausted();
    for (const CURLMsg *message; (message = libcurl.multi_info_read(lane->multi, &count));) {
        const CURLMsg ended = *message; /* removing the handle frees the message */
        char *owner = NULL;
        libcurl.easy_getinfo(ended.easy_handle, CURLINFO_PRIVATE, &owner);
        libcurl.multi_remove_handle(lane->multi, ended.easy_handle);
        lane->driver->on_end(owner, ended.data.result);
    }
}

static void serve_sockets(Driver *driver)
{
    struct epoll_event events[EVENT_BATCH];
    const int count = epoll_wait(driver->epoll, events, EVENT_BATCH, 0);
    for (int i = 0; i < count; i++) {
        const int fd = events[i].data.fd;
        Lane *lane = driver->sockets.items[fd].lane;
        /* An error is left for a read or write to find: what came before it still counts. */
        const uint32_t news = events[i].events & (EPOLLERR | EPOLLHUP)
                                  ? driver->sockets.items[fd].events
                                  : events[i].events;
        if (lane)
            act(lane, fd,
                (news & EPOLLIN ? CURL_CSELECT_IN : 0) | (news & EPOLLOUT ? CURL_CSELECT_OUT : 0));
        else
            watch(driver, fd, 0);
    }
}

int64_t driver_advance(Driver *driver, int64_t now_ns)
{
    for (size_t i = 0; i < driver->lanes_in_use; i++) {
        Lane *lane = &driver->lanes[i];
        if (lane->timer_ns <= now_ns) {
            lane->timer_ns = NEVER;
            act(lane, CURL_SOCKET_TIMEOUT, 0);
        }
    }
    serve_sockets(driver);
    int64_t wake_ns = NEVER;
    for (size_t i = 0; i < driver->lanes_in_use; i++)
        wake_ns = MIN(wake_ns, driver->lanes[i].timer_ns);
    return wake_ns;
}

void driver_close(Driver *driver)
{
    if (!driver)
        return;
    for (size_t i = 0; i < driver->lanes_in_use; i++)
        libcurl.multi_cleanup(driver->lanes[i].multi);
    close(driver->epoll);
    free(driver->lanes);
    free(driver->sockets.items);
    free(driver);
}
