/* Time in ts-replay: nanoseconds on the monotonic clock, or on a virtual one in a simulation. */
#pragma once

#include <time.h>

#include "common/base.h"

#define NS_PER_US INT64_C(1000)
#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

#define NEVER INT64_MAX
/* No offset or service time is longer (about 31 years), so that sums of a few cannot wrap. */
#define LONGEST_NS INT64_C(1000000000000000000)
#define LONGEST_US (LONGEST_NS / NS_PER_US)

static inline int64_t clock_read_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}

static inline int64_t clock_now_ns(void)
{
    return clock_read_ns(CLOCK_MONOTONIC);
}

static inline struct timespec clock_timespec(int64_t time_ns)
{
    return (struct timespec){time_ns / NS_PER_S, time_ns % NS_PER_S};
}
