/* Splits the lines of an access log into fields: by the shape of the common and combined formats,
 * or by the format string that the server was given. */
#pragma once

#include "common/error.h"
#include "common/text.h"

typedef enum {
    LOG_IGNORED,
    LOG_TIME,
    LOG_EXACT_TIME, /* preferred if a line has both */
    LOG_REQUEST,
    LOG_METHOD,
    LOG_TARGET, /* the path and query as they were sent */
    LOG_PATH,
    LOG_QUERY,
    LOG_URL, /* the host and then the path */
    LOG_STATUS,
    LOG_DURATION,
    LOG_CLIENT,
    LOG_HOST,
    LOG_BODY,
    LOG_HEADER,
} LogRole;

enum { LOG_VARIABLE_LIMIT = 64, LOG_FORMAT_LIMIT = 2048 };

/* Still escaped. What a line lacks has a null `data`. Zero it before a log's first line. */
typedef struct {
    Text of[LOG_HEADER];
    Text headers[2 * LOG_VARIABLE_LIMIT]; /* names and values in turn */
    size_t header_count;
} LogFields;

typedef struct {
    LogRole role;
    Text name;     /* of a header */
    Text follow;   /* the literal text after it */
    size_t spaces; /* that its value is known to hold */
} LogVariable;

/* Its texts point into itself, so it must stay in place. */
typedef struct {
    Text lead; /* the literal text before the first variable */
    LogVariable variables[LOG_VARIABLE_LIMIT];
    size_t variable_count;
    int64_t duration_unit_ns;
    bool stamp_is_end; /* as nginx's are */
    char text[LOG_FORMAT_LIMIT];
    size_t text_size;
} LogFormat;

/* Takes nginx's $variables, or else Apache's % directives. */
MUST_CHECK bool log_format_compile(LogFormat *format, const char *source, Error *error);

/* Each is false if the line does not fit. */
bool log_split_by_format(const LogFormat *format, Text line, LogFields *fields);
bool log_split_common(Text line, LogFields *fields);
