#include "replay/loader/http/transfer.h"

#include "common/version.h"
#include "replay/loader/http/verdict.h"

struct Transfer {
    HttpClient *client;
    CURL *handle;
    Job *job; /* null between requests */
    Head head;
    LIST(struct curl_slist) lines; /* into the head */
    bool is_plain_get;             /* as the handle is set */
    unsigned attempts;
    bool was_restarted; /* by us, and not by libcurl */
    Buffer reason;      /* the words after the status */
    char detail[CURL_ERROR_SIZE];
};

static int64_t elapsed_us(const Job *job)
{
    return (clock_now_ns() - job->start_ns) / NS_PER_US;
}

/* When a kept connection closes without an answer, libcurl sends the request again, though the
 * server may have acted on it. RFC 9110 (9.2.2) rules that out for a write. */
static int on_connected(void *state, char *address, char *own_address, int port, int own_port)
{
    Transfer *transfer = state;
    if (transfer->attempts++ && request_is_write(&transfer->job->request))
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

static void set_up(Transfer *transfer)
{
    libcurl.easy_reset(transfer->handle);
    transfer->is_plain_get = true;
    http_client_adopt(transfer->client, transfer->handle);
    SET_OPTION(transfer->handle, PRIVATE, transfer);
    SET_OPTION(transfer->handle, NOSIGNAL, 1L);
    SET_OPTION(transfer->handle, USERAGENT, "ts-replay/" TSPIPE_VERSION);
    SET_OPTION(transfer->handle, ERRORBUFFER, transfer->detail);
    SET_OPTION(transfer->handle, PREREQFUNCTION, on_connected);
    SET_OPTION(transfer->handle, PREREQDATA, transfer);
    SET_OPTION(transfer->handle, HEADERFUNCTION, on_header);
    SET_OPTION(transfer->handle, HEADERDATA, transfer);
    SET_OPTION(transfer->handle, WRITEFUNCTION, on_body);
    SET_OPTION(transfer->handle, WRITEDATA, transfer);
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
    SET_OPTION(transfer->handle, HTTPGET, 1L);
    SET_OPTION(transfer->handle, CUSTOMREQUEST, is_plain_get ? NULL : method.data);
    if (text_is(method, "HEAD")) {
        SET_OPTION(transfer->handle, NOBODY, 1L);
    } else if (body.size || text_is(method, "POST") || text_is(method, "PUT") ||
               text_is(method, "PATCH")) {
        SET_OPTION(transfer->handle, POSTFIELDSIZE_LARGE, (curl_off_t)body.size);
        /* Given null, libcurl would read the body from stdin. */
        SET_OPTION(transfer->handle, POSTFIELDS, body.size ? body.data : "");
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
    if (!refusal &&
        SET_OPTION(transfer->handle, REQUEST_TARGET, head->strings.data + head->path_start))
        refusal = "its path is too long";
    if (refusal) {
        job_refuse(job, refusal);
        return;
    }
    set_method(transfer, text_of(head->strings.data), job->request.body);
    SET_OPTION(transfer->handle, HTTPHEADER, link_lines(transfer));
    transfer->job = job;
    transfer->attempts = 0;
    transfer->was_restarted = false;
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

/* Whether a read got no answer on a kept connection. When an HTTP/2 server retires one, libcurl may
 * fail the request instead of trying another, or try five more that are being retired too. */
static bool deserves_restart(const Transfer *transfer, CURLcode code)
{
    const Job *job = transfer->job;
    return (code == CURLE_HTTP2 || code == CURLE_SEND_ERROR || code == CURLE_RECV_ERROR) &&
           !transfer->was_restarted && !job->result.received_bytes &&
           !request_is_write(&job->request) &&
           (transfer->attempts > 1 || !long_info(transfer, CURLINFO_NUM_CONNECTS));
}

/* On a new connection, and within what is left of --timeout, which libcurl would begin anew. */
static void restart(Transfer *transfer)
{
    const long spent_ms = (long)(elapsed_us(transfer->job) / US_PER_MS);
    transfer->was_restarted = true;
    SET_OPTION(transfer->handle, FRESH_CONNECT, 1L);
    SET_OPTION(transfer->handle, TIMEOUT_MS, MAX(transfer->client->timeout_ms - spent_ms, 1L));
    driver_start(transfer->client->driver, transfer->handle, transfer->job->slot);
}

void transfer_end(void *owner, CURLcode code)
{
    Transfer *transfer = owner;
    Job *job = transfer->job;
    Result *result = &job->result;
    if (deserves_restart(transfer, code)) {
        restart(transfer);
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
    /* Older releases count retries over a handle's whole life, and fail the sixth. This also undoes
     * the options of a restart. */
    if (transfer->attempts > 1 || transfer->was_restarted)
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
