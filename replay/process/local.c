/* A local process: this program again, as a child. */
#include <signal.h>

#include "replay/process/child.h"

static bool spawn(Process *process, const ProcessSetup *setup, Error *error)
{
    char *self;
    if (!child_find_self(&self, error))
        return false;
    const char *const arguments[] = {self, SERVE_ARGUMENT, NULL};
    const bool is_spawned = child_spawn(process, arguments, setup->data, SIGKILL, error);
    free(self);
    return is_spawned;
}

const ProcessKind local_process = {.greets = true, .spawn = spawn, .stop = child_stop};
