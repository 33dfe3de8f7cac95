/* What the transfers of one loader share: the target, and how to connect to it. */
#pragma once

#include "replay/loader/http/driver.h"
#include "replay/loader/http/head.h"
#include "replay/loader/http/target.h"
#include "replay/loader/loader.h"

typedef struct {
    const HttpSettings *settings;
    long timeout_ms;
    HttpTarget target;
    HeadRules rules;
    Driver *driver;
} HttpClient;

/* `client` comes zeroed, and needs closing even after a failure. */
MUST_CHECK bool http_client_open(HttpClient *client, const LoaderSetup *setup, TransferEnd *on_end,
                                 Error *error);
/* Points a handle that is new, or has been reset, at the target. */
void http_client_adopt(HttpClient *client, CURL *handle);
/* No handle may be under way. */
void http_client_close(HttpClient *client);
