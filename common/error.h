/* The one error convention: a function that can fail returns false and fills in an Error, which
 * main prints. Also the warnings that do not stop a program. */
#pragma once

#include "common/base.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* bad input or an I/O failure */
    STATUS_USAGE = 2,
    STATUS_CHECK_FAILED = 3,
    STATUS_INTERRUPTED = 130,
} ExitStatus;

typedef struct {
    ExitStatus status;
    char message[2048]; /* "file:line: cause; way out", without the program's name */
} Error;

void error_format(Error *error, ExitStatus status, const char *format, ...) PRINTF_LIKE(3);
void error_format_errno(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_format_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_failed(void)
{
    return false;
}

/* Each is false, for `return error_set(...)`. They are macros so that analysers can see that. */
#define error_set(error, ...) (error_format(error, STATUS_FAILED, __VA_ARGS__), error_failed())
#define error_usage(error, ...) (error_format(error, STATUS_USAGE, __VA_ARGS__), error_failed())
/* Appends ": " and the text of errno. */
#define error_errno(error, ...) (error_format_errno(error, __VA_ARGS__), error_failed())
/* Puts context, such as "file:line: ", before the message that is already there. */
#define error_prefix(error, ...) (error_format_prefix(error, __VA_ARGS__), error_failed())

/* Prints the message on stderr and returns the exit status. */
int error_report(const Error *error);

/* Prints "program: text" as one line on stderr, from any thread. Control characters are shown as
 * escapes, so users' text may be passed as it is. */
void notice(const char *format, ...) PRINTF_LIKE(1);
