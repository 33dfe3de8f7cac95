/* Drives libcurl's multi interface from an epoll, so that only sockets with news cost anything. */
#pragma once

#include "replay/loader/http/libcurl.h"

typedef struct Driver Driver;

/* Is given the CURLOPT_PRIVATE of a handle that has ended and may be started again. */
typedef void TransferEnd(void *owner, CURLcode code);

MUST_CHECK bool driver_open(Driver **driver, uint32_t slot_count, bool multiplexes,
                            TransferEnd *on_end, Error *error);
/* Needed for a handle that is new or has been reset. */
void driver_adopt(Driver *driver, CURL *handle);
void driver_start(Driver *driver, CURL *handle, uint32_t slot);
/* Gives up a started handle, without telling its owner. */
void driver_abandon(Driver *driver, CURL *handle, uint32_t slot);
/* These two are as a loader's. */
int driver_descriptor(const Driver *driver);
int64_t driver_advance(Driver *driver, int64_t now_ns);
/* No handle may be under way. */
void driver_close(Driver *driver);
