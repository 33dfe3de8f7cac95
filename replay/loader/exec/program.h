/* One running copy of the user's command, with all that it starts: a process group that cannot
 * outlive the loader, however that ends. */
#pragma once

#include <sys/types.h>

#include "common/buffer.h"
#include "common/error.h"

/* The descriptors that the loader holds for each. */
enum { PROGRAM_DESCRIPTORS = 3 };

/* A zeroed Program is not running. */
typedef struct {
    pid_t pid;
    int input, output; /* the far ends of its stdin and stdout, which do not block */
    int lifeline;
} Program;

/* Runs the command with sh. Its stderr is ours. */
MUST_CHECK bool program_start(Program *program, const char *command, char *const *environment,
                              Error *error);
bool program_has_exited(const Program *program);
/* Whether it has read all that was written to it. */
bool program_has_read(const Program *program);
/* Closes its stdin, which asks it to exit. */
void program_dismiss(Program *program);
/* Kills whatever is left of it. Appends how it ended to `ending`, unless that is null. */
void program_stop(Program *program, Buffer *ending);
