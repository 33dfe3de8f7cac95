#include "common/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/status_line.h"
#include "common/unicode.h"

#define FORMAT_INTO(array, format)                          \
    do {                                                    \
        va_list arguments;                                  \
        va_start(arguments, format);                        \
        vsnprintf(array, sizeof(array), format, arguments); \
        va_end(arguments);                                  \
    } while (0)

static void append(Error *error, const char *text)
{
    const size_t used = strlen(error->message);
    const size_t size = MIN(strlen(text), sizeof error->message - used - 1);
    memcpy(error->message + used, text, size);
    error->message[used + size] = '\0';
}

void error_format(Error *error, ExitStatus status, const char *format, ...)
{
    error->status = status;
    FORMAT_INTO(error->message, format);
}

void error_format_errno(Error *error, const char *format, ...)
{
    char space[128];
    const char *cause = strerror_r(errno, space, sizeof space);
    error->status = STATUS_FAILED;
    FORMAT_INTO(error->message, format);
    append(error, ": ");
    append(error, cause);
}

void error_format_prefix(Error *error, const char *format, ...)
{
    const Error original = *error;
    FORMAT_INTO(error->message, format);
    append(error, original.message);
}

int error_report(const Error *error)
{
    notice("%s", error->message);
    if (error->status == STATUS_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", program_invocation_short_name);
    return (int)error->status;
}

void notice(const char *format, ...)
{
    char text[4096];
    FORMAT_INTO(text, format);
    Buffer line = {0};
    buffer_printf(&line, "%s: ", program_invocation_short_name);
    unicode_append_printable(&line, text_of(text));
    buffer_append_byte(&line, '\n');
    flockfile(stderr);
    status_line_erase();
    /* stdio would drop it on a full pipe that does not block. A failure has nowhere to be told. */
    (void)!file_write(STDERR_FILENO, buffer_text(&line), FILE_STREAM);
    funlockfile(stderr);
    buffer_free(&line);
}
