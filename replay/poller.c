#include "replay/poller.h"

#include <sys/eventfd.h>
#include <sys/prctl.h>

void poller_add(Poller *poller, int fd, short events, bool *is_ready)
{
    LIST_PUSH(&poller->descriptors, (struct pollfd){.fd = fd, .events = events});
    LIST_PUSH(&poller->readiness, is_ready);
}

static int64_t sleep_ns(int64_t until_ns)
{
    const int64_t left_ns = MAX(until_ns - clock_now_ns(), 0);
    /* Linux lets a poll overrun by up to 0.5% of its length, so a long one aims short. */
    return left_ns > 2 * NS_PER_MS ? left_ns - left_ns / 128 : left_ns;
}

void poller_wait(Poller *poller, int64_t until_ns)
{
    const struct timespec timeout = clock_timespec(poller->has_work ? 0 : sleep_ns(until_ns));
    const bool is_endless = until_ns == NEVER && !poller->has_work;
    const int ready = ppoll(poller->descriptors.items, poller->descriptors.count,
                            is_endless ? NULL : &timeout, NULL);
    for (size_t i = 0; ready > 0 && i < poller->descriptors.count; i++) {
        if (poller->descriptors.items[i].revents && poller->readiness.items[i])
            *poller->readiness.items[i] = true;
    }
    poller_clear(poller);
}

void poller_clear(Poller *poller)
{
    poller->descriptors.count = poller->readiness.count = 0;
    poller->has_work = false;
}

void poller_free(Poller *poller)
{
    free(poller->descriptors.items);
    free(poller->readiness.items);
    *poller = (Poller){0};
}

void poller_sharpen_timers(void)
{
    prctl(PR_SET_TIMERSLACK, 1UL);
}

bool bell_open(int *bell, Error *error)
{
    *bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return *bell >= 0 || error_errno(error, "cannot make an event descriptor");
}

void bell_ring(int bell)
{
    eventfd_write(bell, 1);
}

void bell_silence(int bell)
{
    eventfd_t rings;
    eventfd_read(bell, &rings);
}
