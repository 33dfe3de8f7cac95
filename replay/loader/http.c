/* The http loader: sends each request to the --target, on libcurl's multi interface. */
#include "replay/loader/http/transfer.h"

typedef struct {
    HttpClient client;
    LIST(Transfer *) transfers; /* by slot, as they are first needed */
} HttpLoader;

static void close_http(void *state)
{
    HttpLoader *loader = state;
    for (size_t i = 0; i < loader->transfers.count; i++)
        transfer_free(loader->transfers.items[i]);
    http_client_close(&loader->client);
    free(loader->transfers.items);
    free(loader);
}

static bool open_http(const LoaderSetup *setup, void **state, Error *error)
{
    HttpLoader *loader = *state = NEW(HttpLoader);
    if (http_client_open(&loader->client, setup, transfer_end, error))
        return true;
    close_http(loader);
    return false;
}

static void start(void *state, Job *job)
{
    HttpLoader *loader = state;
    while (loader->transfers.count <= job->slot)
        LIST_PUSH(&loader->transfers, transfer_new(&loader->client));
    transfer_start(loader->transfers.items[job->slot], job);
}

static int descriptor(void *state)
{
    return driver_descriptor(((HttpLoader *)state)->client.driver);
}

static int64_t advance(void *state, int64_t now_ns)
{
    return driver_advance(((HttpLoader *)state)->client.driver, now_ns);
}

const LoaderKind http_loader = {
    .variant = {.name = "http", .options = http_options, .settings_size = sizeof(HttpSettings)},
    .has_effects = true,
    .claims = http_target_is_url,
    .open = open_http,
    .start = start,
    .descriptor = descriptor,
    .advance = advance,
    .close = close_http,
};
