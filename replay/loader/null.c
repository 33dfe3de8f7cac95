/* The null loader: every request succeeds at once, which leaves only ts-replay's own cost. */
#include "replay/loader/loader.h"

static void start(void *state, Job *job)
{
    job_finish_instantly(job);
}

const LoaderKind null_loader = {.variant = {.name = "null"}, .start = start};
