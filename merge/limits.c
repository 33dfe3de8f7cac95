#include "merge/limits.h"

#include <fcntl.h>
#include <sys/resource.h>

#include "common/parallel.h"
#include "common/summary/workers.h"

enum { FAN_IN = 64 };

/* Of the windows that one thread holds, as they are stored. Decoded, they take five times that. */
#define HELD_SIZE (12 * MIB)

MergeLimits limits_of_machine(size_t jobs)
{
    enum { RESERVED = 2, LEAST_FOR_A_THREAD = 4 }; /* the output and the spool */
    const size_t cores = jobs ? jobs : parallel_core_count();
    const size_t wanted = RESERVED + cores * (FAN_IN + 1);
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    size_t unused = 0;
    for (rlim_t fd = 0; fd < limit.rlim_cur && unused < wanted; fd++)
        unused += fcntl((int)fd, F_GETFD) < 0;
    unused = MAX(unused, RESERVED + 2) - RESERVED;
    const size_t threads = MAX(MIN(cores, unused / LEAST_FOR_A_THREAD), 1);
    return (MergeLimits){threads, unused / threads - 1, FAN_IN};
}

static uint64_t usual_window_size(const Part *part)
{
    const WorkerList *workers = &part->header.workers;
    uint64_t most = 1;
    for (size_t i = 0; i < workers->count; i++) {
        ThreadCursor cursor = thread_cursor(&workers->items[i], part->header.interval_us);
        for (uint64_t windows = 1; thread_cursor_next(&cursor); windows++)
            most = MAX(most, windows);
    }
    return part->size / most;
}

MergeLimits limits_for_parts(const PartList *parts, MergeLimits limits)
{
    uint64_t largest = 1;
    for (size_t i = 0; i < parts->count; i++) {
        const uint64_t size = usual_window_size(&parts->items[i]);
        largest = MAX(largest, size);
    }
    limits.fan_in = MAX(MIN(limits.fan_in, HELD_SIZE / largest), 2);
    return limits;
}
