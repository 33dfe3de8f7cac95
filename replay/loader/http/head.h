/* The method, path and headers that a request is sent with. libcurl sends these as it gets them,
 * so they are encoded here, whatever their source: none can start a header or a second request. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "replay/loader/http/settings.h"
#include "replay/request.h"

/* What the target and the options add to every request. */
typedef struct {
    Text path, query; /* the target's; the path begins with a slash */
    LIST(Text) names; /* of the headers that replace recorded ones */
    Buffer lines;
} HeadRules;

/* Strings, each ended by a NUL: the method, the path, and then the header lines in the form that
 * CURLOPT_HTTPHEADER takes. A zeroed Head is ready for use. */
typedef struct {
    Buffer strings;
    size_t path_start, lines_start;
} Head;

/* Adds the headers that the options ask for. The settings must outlive the rules. */
MUST_CHECK bool head_rules_configure(HeadRules *rules, const HttpSettings *settings, Error *error);
void head_rules_free(HeadRules *rules);

/* Null, or else why the request cannot be sent. */
const char *head_build(Head *head, const HeadRules *rules, const Request *request);
