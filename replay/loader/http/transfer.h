/* One slot's libcurl handle: sets it up for each request, and turns its ending into a result. */
#pragma once

#include "replay/loader/http/client.h"

typedef struct Transfer Transfer;

Transfer *transfer_new(HttpClient *client);
/* The job is finished now, or by transfer_end. */
void transfer_start(Transfer *transfer, Job *job);
TransferEnd transfer_end;
/* Abandons any job. */
void transfer_free(Transfer *transfer);
