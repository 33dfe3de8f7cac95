/* Child processes that cannot outlive this one, and that leave Ctrl-C to it. */
#pragma once

#include "replay/process/process.h"

/* Its stdin and stdout are the far end of the control channel. Call it from the main thread. */
MUST_CHECK bool child_spawn(Process *process, const char *const *arguments, const FarEnd *inherited,
                            int death_signal, Error *error);
void child_stop(Process *process, int64_t patience_ns, Buffer *ending);
/* The path of this program, for free(). */
MUST_CHECK bool child_find_self(char **path, Error *error);
/* Puts the status from waitpid into words. */
void child_append_ending(Buffer *out, int status);
