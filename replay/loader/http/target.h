/* The one server that the http loader talks to. libcurl gets its URL from here and from nowhere
 * else, so nothing in a trace can lead it to another. */
#pragma once

#include "common/arena.h"
#include "replay/loader/http/libcurl.h"

typedef struct {
    CURLU *url;
    bool has_tls;
    /* Where to connect, if the URL has the name that --host gave; else its `data` is null. */
    struct curl_slist connect_to;
    Text path; /* begins with a slash */
    Text query;
    Arena texts;
} HttpTarget;

/* Whether it begins with http:// or https://. */
bool http_target_is_url(const char *text);
/* `host` may be null. The target needs freeing even after a failure. */
MUST_CHECK bool http_target_parse(HttpTarget *target, const char *text, const char *host,
                                  Error *error);
void http_target_free(HttpTarget *target);
