/* The `request` object of a HAR entry: its method, URL, headers and body. */
#pragma once

#include <jansson.h>

#include "replay/trace/format.h"

/* Holds the texts of the last request read. Zeroed when empty. */
typedef struct {
    json_t *json;
    LIST(Text) headers;
    Buffer body;
} HarRequest;

/* False if it is malformed. */
MUST_CHECK bool har_request_read(HarRequest *request, Text json, TraceEntry *entry, Error *error);
void har_request_free(HarRequest *request);
