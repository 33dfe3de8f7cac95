/* The busy loader: burns as much CPU time as the request's service time. On a crowded core that
 * takes longer, as real work would. */
#include "replay/loader/loader.h"

static void run(void *state, Job *job)
{
    int64_t left_ns = job->request.service_ns;
    if (!left_ns)
        return;
    const int64_t enough_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) + left_ns;
    /* The CPU clock costs a system call, so the burning is done on the other one. */
    for (; left_ns > 0; left_ns = enough_ns - clock_read_ns(CLOCK_THREAD_CPUTIME_ID)) {
        for (const int64_t until_ns = clock_now_ns() + left_ns; clock_now_ns() < until_ns;)
            continue;
    }
}

const LoaderKind busy_loader = {.variant = {.name = "busy"}, .run = run};
