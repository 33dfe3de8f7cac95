#include "replay/loader/http/transfer.h"

#include "common/version.h"
#include "replay/loader/http/verdict.h"

enum { RESTART_LIMIT = 2 };

struct Transfer {
    HttpClient *client;
    CURL *handle;
    Job *job; /* null between requests */
    Head head;
    LIST(struct curl_slist) lines; /* into the head */
    bool is_plain_get;             /* as the handle is set */
    unsigned attempts;
    unsigned restarts; /* those that libcurl did not make itself */
    Buffer reason;     /* the words after the status */
    char detail[CURL_ERROR_SIZE];
};

#define SET(transfer, option, value) \
    libcurl.easy_setopt((transfer)->handle, CURLOPT_##option, value)

static int64_t elapsed_us(const Job *job)
{
    return (clock_now_ns() - job->start_ns) / NS_PER_US;
}

/* When a kept connection closes without an answer, libcurl sends the request again, though the
 * server may have acted on it. HTTP/2 servers routinely turn requests away unread. */
static int on_connected(void *state, char *address, char *own_address, int port, int own_port)
{
    Transfer *transfer = state;
    if (transfer->attempts++ && !transfer->client->speaks_http2 &&
        request_is_write(&transfer->job->request))
        return CURL_PREREQFUNC_ABORT;
    return CURL_PREREQFUNC_OK;
}

static void take_status_line(Transfer *transfer, Text line)
{
    Result *result = &transfer->job->result;
    Text protocol, status;
    if (!result->latency_us)
        result->latency_us = elapsed_us(transfer->job);
    text_split(&line, ' ', &protocol);
    text_split(&line, ' ', &status);
    transfer->client->speaks_http2 = text_is(protocol, "HTTP/2");
    transfer->reason.size = 0;
    buffer_append(&transfer->reason, text_trim(line));
}

static size_t on_header(char *data, size_t one, size_t size, void *state)
{
    Transfer *transfer = state;
    transfer->job->result.received_bytes += size;
    if (text_starts_with((Text){data, size}, TEXT("HTTP/")))
        take_status_line(transfer, (Text){data, size});
    return size;
}

static size_t on_body(char *data, size_t one, size_t size, void *state)
{
    ((Transfer *)state)->job->result.received_bytes += size;
    return size;
}

static void set_tls(Transfer *transfer, const HttpSettings *settings)
{
    const curl_version_info_data *build = libcurl.version_info(CURLVERSION_NOW);
    if (settings->is_insecure) {
        SET(transfer, SSL_VERIFYPEER, 0L);
        SET(transfer, SSL_VERIFYHOST, 0L);
    }
    if (settings->ca_path || settings->is_insecure) {
        SET(transfer, CAINFO, settings->ca_path);
        SET(transfer, CAPATH, NULL);
    } else if (build->capath) {
        /* The system's certificates are both in a folder, where OpenSSL looks up the one that it
         * needs, and in a bundle, all of which it would parse for every connection. */
        SET(transfer, CAINFO, NULL);
    }
}

static void set_connections(Transfer *transfer, HttpClient *client)
{
    static const long versions[] = {[HTTP_NEGOTIATED] = CURL_HTTP_VERSION_2TLS,
                                    [HTTP_ONLY_1] = CURL_HTTP_VERSION_1_1,
                                    [HTTP_ONLY_2] = CURL_HTTP_VERSION_2_PRIOR_KNOWLEDGE};
    const HttpSettings *settings = client->settings;
    SET(transfer, CURLU, client->target.url);
    if (client->target.connect_to.data)
        SET(transfer, CONNECT_TO, &client->target.connect_to);
    /* The default is whatever proxy the environment names. Redirects are off by default. */
    SET(transfer, PROXY, "");
    SET(transfer, HTTP_VERSION, versions[settings->version]);
    SET(transfer, FORBID_REUSE, (long)(settings->reuse == REUSE_OFF));
    SET(transfer, TIMEOUT_MS, client->timeout_ms);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    /* Or else a timeout would wait for the resolver's thread, and every other request with it. */
    SET(transfer, QUICK_EXIT, 1L);
#endif
    if (client->target.has_tls)
        set_tls(transfer, settings);
    driver_adopt(client->driver, transfer->handle);
}

static void set_up(Transfer *transfer)
{
    libcurl.easy_reset(transfer->handle);
    transfer->is_plain_get = true;
    set_connections(transfer, transfer->client);
    SET(transfer, PRIVATE, transfer);
    SET(transfer, NOSIGNAL, 1L);
    SET(transfer, USERAGENT, "ts-replay/" TSPIPE_VERSION);
    SET(transfer, ERRORBUFFER, transfer->detail);
    SET(transfer, PREREQFUNCTION, on_connected);
    SET(transfer, PREREQDATA, transfer);
    SET(transfer, HEADERFUNCTION, on_header);
    SET(transfer, HEADERDATA, transfer);
    SET(transfer, WRITEFUNCTION, on_body);
    SET(transfer, WRITEDATA, transfer);
}

Transfer *transfer_new(HttpClient *client)
{
    Transfer *transfer = NEW(Transfer);
    *transfer = (Transfer){.client = client, .handle = libcurl.easy_init()};
    if (!transfer->handle)
        memory_exhausted();
    set_up(transfer);
    return transfer;
}

static void set_method(Transfer *transfer, Text method, Text body)
{
    const bool is_plain_get = text_is(method, "GET") && !body.size;
    if (is_plain_get && transfer->is_plain_get)
        return;
    transfer->is_plain_get = is_plain_get;
    SET(transfer, HTTPGET, 1L);
    SET(transfer, CUSTOMREQUEST, is_plain_get ? NULL : method.data);
    if (text_is(method, "HEAD")) {
        SET(transfer, NOBODY, 1L);
    } else if (body.size || text_is(method, "POST") || text_is(method, "PUT") ||
               text_is(method, "PATCH")) {
        SET(transfer, POSTFIELDSIZE_LARGE, (curl_off_t)body.size);
        /* Given null, libcurl would read the body from stdin. */
        SET(transfer, POSTFIELDS, body.size ? body.data : "");
    }
}

static struct curl_slist *link_lines(Transfer *transfer)
{
    const Buffer *strings = &transfer->head.strings;
    transfer->lines.count = 0;
    for (size_t at = transfer->head.lines_start; at < strings->size;
         at += strlen(strings->data + at) + 1)
        LIST_PUSH(&transfer->lines, (struct curl_slist){.data = strings->data + at});
    for (size_t i = 1; i < transfer->lines.count; i++)
        transfer->lines.items[i - 1].next = &transfer->lines.items[i];
    return transfer->lines.count ? transfer->lines.items : NULL;
}

void transfer_start(Transfer *transfer, Job *job)
{
    Head *head = &transfer->head;
    const char *refusal = head_build(head, &transfer->client->rules, &job->request);
    if (!refusal && SET(transfer, REQUEST_TARGET, head->strings.data + head->path_start))
        refusal = "its path is too long";
    if (refusal) {
        job_refuse(job, refusal);
        return;
    }
    set_method(transfer, text_of(head->strings.data), job->request.body);
    SET(transfer, HTTPHEADER, link_lines(transfer));
    transfer->job = job;
    transfer->attempts = transfer->restarts = 0;
    transfer->reason.size = 0;
    driver_start(transfer->client->driver, transfer->handle, job->slot);
}

static long long_info(const Transfer *transfer, CURLINFO name)
{
    long value = 0;
    libcurl.easy_getinfo(transfer->handle, name, &value);
    return value;
}

static curl_off_t large_info(const Transfer *transfer, CURLINFO name)
{
    curl_off_t value = 0;
    libcurl.easy_getinfo(transfer->handle, name, &value);
    return value;
}

/* Whether the request's size includes its body depends on the size, protocol and release. */
static uint64_t sent_bytes(const Transfer *transfer)
{
    const uint64_t request = (uint64_t)long_info(transfer, CURLINFO_REQUEST_SIZE);
    const uint64_t body = (uint64_t)large_info(transfer, CURLINFO_SIZE_UPLOAD_T);
    return request > body ? request : request + body;
}

void transfer_end(void *owner, CURLcode code)
{
    Transfer *transfer = owner;
    Job *job = transfer->job;
    Result *result = &job->result;
    /* libcurl can hand a request to an HTTP/2 connection that the server is just retiring, and then
     * fails it instead of trying another. */
    if (code == CURLE_HTTP2 && !result->received_bytes && !request_is_write(&job->request) &&
        transfer->restarts++ < RESTART_LIMIT) {
        driver_start(transfer->client->driver, transfer->handle, job->slot);
        return;
    }
    result->status = (uint16_t)long_info(transfer, CURLINFO_RESPONSE_CODE);
    result->message = buffer_text(&transfer->reason);
    result->sent_bytes = sent_bytes(transfer);
    if (long_info(transfer, CURLINFO_NUM_CONNECTS))
        result->connect_us =
            large_info(transfer, transfer->client->target.has_tls ? CURLINFO_APPCONNECT_TIME_T
                                                                  : CURLINFO_CONNECT_TIME_T);
    if (code == CURLE_OK)
        http_judge_response(job);
    else if (code == CURLE_ABORTED_BY_CALLBACK)
        http_judge_breakdown(job, CURLE_GOT_NOTHING, 0, "no response, and a write is not repeated");
    else
        http_judge_breakdown(job, code, long_info(transfer, CURLINFO_OS_ERRNO), transfer->detail);
    transfer->job = NULL;
    job_finish(job);
    /* Older releases count retries over a handle's whole life, and fail the sixth. */
    if (transfer->attempts > 1)
        set_up(transfer);
}

void transfer_free(Transfer *transfer)
{
    if (transfer->job)
        driver_abandon(transfer->client->driver, transfer->handle, transfer->job->slot);
    libcurl.easy_cleanup(transfer->handle);
    buffer_free(&transfer->head.strings);
    buffer_free(&transfer->reason);
    free(transfer->lines.items);
    free(transfer);
}
