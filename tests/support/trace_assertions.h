/* Assertions on whole traces. A request is written as one line, with only what it has:
 * "TIME_MS [label] METHOD path op@offset+length user=U took=MS status=S {headers} <body>". */
#pragma once

#include <inttypes.h>

#include "tests/support/traces.h"
#include "tests/support/unit.h"

static inline void describe_text(Buffer *out, const char *before, Text text, const char *after)
{
    if (text.size)
        buffer_printf(out, "%s%.*s%s", before, TEXT_ARGS(text), after);
}

static inline void describe_request(const Request *request, void *out)
{
    buffer_printf(out, "%.10g", (double)request->time_ns / NS_PER_MS);
    describe_text(out, " [", request->label, "]");
    describe_text(out, " ", request->method, "");
    describe_text(out, " ", request->path, "");
    if (request->operation)
        buffer_printf(out, " %s@%" PRIu64 "+%" PRIu64, operation_name(request->operation),
                      request->offset, request->length);
    describe_text(out, " user=", request->user, "");
    if (request->service_ns)
        buffer_printf(out, " took=%.10g", (double)request->service_ns / NS_PER_MS);
    if (request->status)
        buffer_printf(out, " status=%d", request->status);
    if (request->loader_plus_one)
        buffer_printf(out, " loader=%" PRIu32, request->loader_plus_one - 1);
    describe_text(out, " {", request->headers, "}");
    describe_text(out, " <", request->body, ">");
    buffer_append_byte(out, '\n');
}

/* Returns the counts by Fate. */
static inline Tally assert_replays(const char *text, const char **flags, const char *expected)
{
    Buffer actual = {0};
    Tally tally = {0};
    Error error;
    if (!visit_trace(text_of(text), flags, describe_request, &actual, &tally, &error))
        fail_msg("%s", error.message);
    assert_text_equal(buffer_text(&actual), expected);
    buffer_free(&actual);
    return tally;
}

static inline void assert_refused(const char *text, const char **flags, const char *words)
{
    Tally tally;
    Error error;
    assert_false(visit_trace(text_of(text), flags, NULL, NULL, &tally, &error));
    assert_error_has(&error, words);
}
