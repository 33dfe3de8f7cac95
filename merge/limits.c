#include "merge/limits.h"

#include <fcntl.h>
#include <sys/resource.h>

#include "common/parallel.h"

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
    return (MergeLimits){threads, unused / threads - 1};
}
