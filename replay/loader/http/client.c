#include "replay/loader/http/client.h"

#include <unistd.h>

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

bool http_client_open(HttpClient *client, const LoaderSetup *setup, TransferEnd *on_end,
                      Error *error)
{
    const HttpSettings *settings = client->settings = setup->settings;
    client->timeout_ms = (long)MIN((setup->timeout_us + US_PER_MS - 1) / US_PER_MS, INT32_MAX);
    if (!libcurl_load(error) ||
        !http_target_parse(&client->target, setup->target, settings->host, error))
        return false;
    client->rules = (HeadRules){.path = client->target.path, .query = client->target.query};
    /* A server that retires a shared connection turns some of its requests away, and libcurl does
     * not tell those from ones that were acted on. A write could only fail or risk a repeat. */
    const bool multiplexes = settings->reuse == REUSE_ON && !setup->allows_writes;
    return head_rules_configure(&client->rules, settings, error) &&
           check_certificates(settings, error) && check_protocol(client, error) &&
           loader_make_room_for_files(setup, 1, error) &&
           driver_open(&client->driver, setup->slot_count, multiplexes, on_end, error);
}

static void set_tls(CURL *handle, const HttpSettings *settings)
{
    const curl_version_info_data *build = libcurl.version_info(CURLVERSION_NOW);
    if (settings->is_insecure) {
        SET_OPTION(handle, SSL_VERIFYPEER, 0L);
        SET_OPTION(handle, SSL_VERIFYHOST, 0L);
    }
    if (settings->ca_path || settings->is_insecure) {
        SET_OPTION(handle, CAINFO, settings->ca_path);
        SET_OPTION(handle, CAPATH, NULL);
    } else if (build->capath) {
        /* The system's certificates are both in a folder, where OpenSSL looks up the one that it
         * needs, and in a bundle, all of which it would parse for every connection. */
        SET_OPTION(handle, CAINFO, NULL);
    }
}

void http_client_adopt(HttpClient *client, CURL *handle)
{
    static const long versions[] = {[HTTP_NEGOTIATED] = CURL_HTTP_VERSION_2TLS,
                                    [HTTP_ONLY_1] = CURL_HTTP_VERSION_1_1,
                                    [HTTP_ONLY_2] = CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE};
    const HttpSettings *settings = client->settings;
    SET_OPTION(handle, CURLU, client->target.url);
    if (client->target.connect_to.data)
        SET_OPTION(handle, CONNECT_TO, &client->target.connect_to);
    /* The default is whatever proxy the environment names. Redirects are off by default. */
    SET_OPTION(handle, PROXY, "");
    SET_OPTION(handle, HTTP_VERSION, versions[settings->version]);
    SET_OPTION(handle, FORBID_REUSE, (long)(settings->reuse == REUSE_OFF));
    SET_OPTION(handle, TIMEOUT_MS, client->timeout_ms);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    /* Or else a timeout would wait for the resolver's thread, and every other request with it. */
    SET_OPTION(handle, QUICK_EXIT, 1L);
#endif
    if (client->target.has_tls)
        set_tls(handle, settings);
    driver_adopt(client->driver, handle);
}

void http_client_close(HttpClient *client)
{
    driver_close(client->driver);
    head_rules_free(&client->rules);
    http_target_free(&client->target);
}
