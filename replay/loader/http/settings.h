/* The options of the http loader. */
#pragma once

#include "common/options.h"

typedef enum { HTTP_NEGOTIATED, HTTP_ONLY_1, HTTP_ONLY_2 } HttpVersion;
typedef enum { REUSE_ON, REUSE_OFF } Reuse;

typedef struct {
    StringList headers;
    const char *host;
    const char *ca_path;
    bool is_insecure;
    HttpVersion version;
    Reuse reuse;
} HttpSettings;

extern const Option http_options[];
