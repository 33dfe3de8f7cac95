/* One slot's libcurl handle: sets it up for each request, and turns its ending into a result. */
#pragma once

#include "replay/loader/http/driver.h"
#include "replay/loader/http/head.h"
#include "replay/loader/http/target.h"
#include "replay/loader/loader.h"

/* What the transfers of one loader share. */
typedef struct {
    const HttpSettings *settings;
    long timeout_ms;
    HttpTarget target;
    HeadRules rules;
    Driver *driver;
    bool speaks_http2; /* as the last response did */
} HttpClient;

typedef struct Transfer Transfer;

Transfer *transfer_new(HttpClient *client);
/* The job is finished now, or by transfer_end. */
void transfer_start(Transfer *transfer, Job *job);
TransferEnd transfer_end;
/* Abandons any job. */
void transfer_free(Transfer *transfer);
