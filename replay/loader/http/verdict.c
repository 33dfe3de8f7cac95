#include "replay/loader/http/verdict.h"

#include <errno.h>

void http_judge_response(Job *job)
{
    const unsigned status = job->result.status, recorded = job->request.status;
    Buffer *cause = &job->scratch;
    /* 304 sends nobody elsewhere: it answers a conditional request. */
    const bool is_redirect = status / 100 == 3 && status != 304;
    if (status >= 500)
        buffer_append(cause, TEXT("server error"));
    else if (status >= 400 && !recorded)
        buffer_append(cause, TEXT("client error"));
    else if (status >= 400 && status != recorded)
        buffer_printf(cause, "client error where the trace has %u", recorded);
    else if (is_redirect && recorded / 100 == 2)
        buffer_printf(cause, "redirect where the trace has %u (a login wall?)", recorded);
    job->result.has_failed = cause->size > 0;
    job->result.failure = buffer_text(cause);
}

static const char *kind_of(CURLcode code, long os_error)
{
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        return "timeout";
    case CURLE_COULDNT_RESOLVE_HOST:
        return "dns";
    case CURLE_COULDNT_CONNECT:
        return os_error == ECONNREFUSED ? "refused" : "connect";
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_PEER_FAILED_VERIFICATION:
        return "tls";
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return "disconnected";
    default:
        return "protocol";
    }
}

void http_judge_breakdown(Job *job, CURLcode code, long os_error, const char *detail)
{
    Buffer *cause = &job->scratch;
    const char *summary = libcurl.easy_strerror(code);
    /* The details of these count milliseconds and bytes, so that no two would be grouped. */
    if (code == CURLE_OPERATION_TIMEDOUT)
        buffer_printf(cause, "%s within --timeout",
                      job->result.status       ? "no end to the response"
                      : job->result.sent_bytes ? "no response"
                                               : "no connection");
    else if (code == CURLE_COULDNT_CONNECT && os_error)
        buffer_printf(cause, "cannot connect: %s", strerror((int)os_error));
    else if (code == CURLE_PARTIAL_FILE)
        buffer_append(cause, TEXT("the connection closed before the end of the response"));
    else
        buffer_append(cause, text_of(*detail ? detail : summary));
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        buffer_append(cause, TEXT("; see --cacert, --host and --insecure"));
    job->result.message = text_of(summary);
    job_fail(job, kind_of(code, os_error), buffer_text(cause));
}
