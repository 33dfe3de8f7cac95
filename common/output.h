/* Where a program's data goes: stdout, or a file that is replaced only once it is whole. */
#pragma once

#include <stdio.h>

#include "common/error.h"

typedef struct {
    FILE *stream;     /* write errors need no check: output_commit finds them */
    const char *name; /* for messages */
    char *target;     /* the regular file to replace, if any */
    char *beside;     /* the name that it has until then */
    bool is_linked;   /* whether that name exists yet */
    bool needs_copy;  /* to get that name */
    bool is_stdout;
    int fd;
    int failure; /* the errno of the first write that failed */
} Output;

/* A null `path` or "-" is stdout. Devices and pipes are written in place. `output` cannot move. */
MUST_CHECK bool output_open(Output *output, const char *path, Error *error);
/* As output_open, but refuses a terminal. */
MUST_CHECK bool output_open_binary(Output *output, const char *path, Error *error);
/* For one of several files, none of which is to be replaced unless all fit on the disk. */
MUST_CHECK bool output_flush(Output *output, Error *error);
/* Flushes, and puts the file in its place. */
MUST_CHECK bool output_commit(Output *output, Error *error);
/* Always needed, and safe on a zeroed Output. Without a commit the old file stays as it was. */
void output_close(Output *output);
