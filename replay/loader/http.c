/* The http loader: sends each request to the --target, on libcurl's multi interface. */
#include <unistd.h>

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
    driver_close(loader->client.driver);
    head_rules_free(&loader->client.rules);
    http_target_free(&loader->client.target);
    free(loader->transfers.items);
    free(loader);
}

static bool check_certificates(const HttpSettings *settings, Error *error)
{
    if (settings->ca_path && settings->is_insecure)
        return error_usage(error, "--insecure would ignore --cacert; give one of them");
    return !settings->ca_path || access(settings->ca_path, R_OK) == 0 ||
           error_errno(error, "--cacert %s", settings->ca_path);
}

static bool check_protocol(const HttpClient *client, Error *error)
{
    const curl_version_info_data *build = libcurl.version_info(CURLVERSION_NOW);
    if (client->settings->version != HTTP_ONLY_2)
        return true;
    if (!(build->features & CURL_VERSION_HTTP2))
        return error_set(error, "--http 2: this libcurl was built without HTTP/2");
    /* It begins HTTP/2 anew for every request. */
    if (build->version_num >> 8 == CURL_VERSION_BITS(7, 88, 0) >> 8 && !client->target.has_tls &&
        client->settings->reuse == REUSE_ON)
        return error_set(error,
                         "--http 2: without TLS, libcurl %s breaks each connection that it uses "
                         "again; use https://, --reuse off or libcurl 8",
                         build->version);
    return true;
}

static bool open_client(HttpClient *client, const LoaderSetup *setup, Error *error)
{
    const HttpSettings *settings = client->settings = setup->settings;
    client->timeout_ms = (long)MIN((setup->timeout_us + US_PER_MS - 1) / US_PER_MS, INT32_MAX);
    if (!libcurl_load(error) ||
        !http_target_parse(&client->target, setup->target, settings->host, error))
        return false;
    client->rules = (HeadRules){.path = client->target.path, .query = client->target.query};
    return head_rules_configure(&client->rules, settings, error) &&
           check_certificates(settings, error) && check_protocol(client, error) &&
           loader_make_room_for_files(setup, 1, error) &&
           driver_open(&client->driver, setup->slot_count, settings->reuse == REUSE_ON,
                       transfer_end, error);
}

static bool open_http(const LoaderSetup *setup, void **state, Error *error)
{
    HttpLoader *loader = *state = NEW(HttpLoader);
    if (open_client(&loader->client, setup, error))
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
