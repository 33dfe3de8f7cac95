/* A request and its result, as traces and loaders see them. Their texts are views; record.h has
 * the pointer-free form in which they are kept and sent. */
#pragma once

#include "common/text.h"
#include "replay/clock.h"

/* The most bytes that a request's texts may have together. */
#define REQUEST_TEXT_LIMIT (32 * MIB)

typedef enum {
    OPERATION_NONE, /* not a block request */
    OPERATION_READ,
    OPERATION_WRITE,
    OPERATION_SYNC,
    OPERATION_DATASYNC,
    OPERATION_TRIM,
    OPERATION_COUNT,
} Operation;

enum { OPERATION_NAME_ROOM = 16 };

/* "read", "write" and so on, padded with NULs to OPERATION_NAME_ROOM; empty for OPERATION_NONE. */
static inline Text operation_text(Operation operation)
{
    static const struct {
        char text[OPERATION_NAME_ROOM];
        size_t size;
    } names[] = {{"", 0}, {"read", 4}, {"write", 5}, {"sync", 4}, {"datasync", 8}, {"trim", 4}};
    return (Text){names[operation].text, names[operation].size};
}

static inline const char *operation_name(Operation operation)
{
    return operation_text(operation).data;
}

/* Zero or empty is "not recorded" in every field. A request made up by a generator has no path
 * and no operation: the loader then asks its target for whatever is usual. */
typedef struct {
    int64_t time_ns;    /* from the start of the trace, up to LONGEST_NS; not for loaders */
    int64_t service_ns; /* up to LONGEST_NS */
    Text label;
    Text user;
    Text method;
    Text path;    /* with the query, and without scheme or host */
    Text headers; /* lines of "Name: value", each ended by \n */
    Text body;
    Operation operation;
    uint64_t offset, length;  /* in bytes */
    uint16_t status;          /* of the recorded response */
    uint32_t loader_plus_one; /* the loader that ran it in the recording */
} Request;

/* Whether it needs --allow-writes. */
static inline bool is_write(Operation operation, Text method)
{
    return operation > OPERATION_READ || (method.size && !text_is(method, "GET") &&
                                          !text_is(method, "HEAD") && !text_is(method, "OPTIONS"));
}

static inline bool request_is_write(const Request *request)
{
    return is_write(request->operation, request->method);
}

static inline size_t request_text_size(const Request *request)
{
    return request->label.size + request->user.size + request->method.size + request->path.size +
           request->headers.size + request->body.size;
}

/* A zeroed Result is a success, and gets the code 200 and the message OK. Texts are cut at
 * RESULT_TEXT_LIMIT. */
enum { RESULT_TEXT_LIMIT = 8192 };

typedef struct {
    bool has_failed;
    uint16_t status; /* a success whose status is not the recorded one is counted in the account */
    Text code;       /* responseCode, if that is not just `status` */
    Text message;    /* responseMessage */
    Text failure;    /* failureMessage: why it counts as failed */
    Text url;        /* the URL column, if that is not just the request's path */
    uint64_t received_bytes, sent_bytes;
    int64_t latency_us, connect_us; /* from the start to the first byte, and to the connection */
} Result;
