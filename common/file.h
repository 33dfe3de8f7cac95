/* Whole reads and writes on descriptors, through short counts, signals and O_NONBLOCK; temporary
 * files. These leave the cause in errno, since only the caller knows the file's name. */
#pragma once

#include <sys/types.h>

#include "common/error.h"
#include "common/text.h"

/* The offset of a file that is read or written at its own position, such as a pipe. */
#define FILE_STREAM ((off_t)-1)

/* What main does first. No file can then take the number of a closed stdout or stderr, and with it
 * what is printed there; and a write past `ulimit -f` fails in place of dumping core. */
void file_prepare(void);

/* Fills `buffer` unless the file ends first. The number of bytes, or -1. */
ssize_t file_read(int fd, void *buffer, size_t size, off_t offset);
MUST_CHECK bool file_write(int fd, Text bytes, off_t offset);
/* Waits only until there is something to read. 0 means the end. */
ssize_t file_read_some(int fd, void *buffer, size_t size, off_t offset);

/* Enlarges it, if it is a pipe. With the usual 64 KB, a writer and its reader take turns instead of
 * running side by side. */
void file_widen_pipe(int fd);

/* $TMPDIR, or /tmp. */
const char *file_temporary_folder(void);
/* Opens a file there that has no name, so that it is gone however the program ends. */
MUST_CHECK bool file_open_temporary(int *fd, Error *error);
