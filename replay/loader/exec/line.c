#include "replay/loader/exec/line.h"

#include <inttypes.h>
#include <jansson.h>

#include "common/json.h"
#include "common/unicode.h"

enum { QUOTED_REPLY_SIZE = 80, LARGEST_STATUS = 999 };

static void append_text(Buffer *out, Text before, Text text)
{
    buffer_append(out, before);
    buffer_append_byte(out, '"');
    json_append_characters(out, text);
    buffer_append_byte(out, '"');
}

static void append_headers(Buffer *out, Text headers)
{
    Text before = TEXT("[");
    buffer_append(out, TEXT(",\"headers\":["));
    for (Text line, name; text_split(&headers, '\n', &line) && line.size; before = TEXT(",[")) {
        text_split(&line, ':', &name);
        append_text(out, before, name);
        append_text(out, TEXT(","), text_trim(line));
        buffer_append_byte(out, ']');
    }
    buffer_append_byte(out, ']');
}

const char *line_append_request(Buffer *out, const Request *request)
{
    /* In the other texts, a replacement character does no harm. */
    if (!unicode_is_valid(request->path) || !unicode_is_valid(request->body))
        return "its path or body is not UTF-8, which JSON needs; see --encoding";
    append_text(out, TEXT("{\"label\":"), request->label);
    append_text(out, TEXT(",\"user\":"), request->user);
    append_text(out, TEXT(",\"method\":"), request->method);
    append_text(out, TEXT(",\"path\":"), request->path);
    append_headers(out, request->headers);
    append_text(out, TEXT(",\"body\":"), request->body);
    buffer_printf(out,
                  ",\"op\":\"%s\",\"offset\":%" PRIu64 ",\"length\":%" PRIu64
                  ",\"status\":%u,\"service_us\":%" PRId64 "}\n",
                  operation_name(request->operation), request->offset, request->length,
                  request->status, request->service_ns / NS_PER_US);
    return NULL;
}

/* A key that is null counts as absent. */
static const json_t *member(const json_t *reply, const char *key)
{
    const json_t *value = json_object_get(reply, key);
    return json_is_null(value) ? NULL : value;
}

static bool take_count(const json_t *value, uint64_t *count)
{
    *count = (uint64_t)MAX(json_integer_value(value), 0);
    return !value || (json_is_integer(value) && json_integer_value(value) >= 0);
}

static Text text_in(const json_t *value)
{
    return (Text){json_string_value(value), json_string_length(value)};
}

/* Null, or else what is wrong with it. */
static const char *take_members(Job *job, const json_t *reply)
{
    Result *result = &job->result;
    const json_t *ok = member(reply, "ok"), *code = member(reply, "code");
    const json_t *message = member(reply, "message");
    const json_int_t number = json_integer_value(code);
    if (!json_is_boolean(ok))
        return "it needs \"ok\", true or false";
    if (code && !json_is_string(code) && !json_is_integer(code))
        return "\"code\" must be a string or a whole number";
    if (message && !json_is_string(message))
        return "\"message\" must be a string";
    if (!take_count(member(reply, "bytes"), &result->received_bytes) ||
        !take_count(member(reply, "sent_bytes"), &result->sent_bytes))
        return "\"bytes\" and \"sent_bytes\" must be counts";
    result->has_failed = json_is_false(ok);
    if (number > 0 && number <= LARGEST_STATUS)
        result->status = (uint16_t)number;
    else if (json_is_integer(code))
        buffer_printf(&job->scratch, "%" JSON_INTEGER_FORMAT, number);
    buffer_append(&job->scratch, text_in(code));
    const size_t code_size = job->scratch.size;
    buffer_append(&job->scratch, text_in(message));
    result->code = text_head(buffer_text(&job->scratch), code_size);
    result->message = text_after(buffer_text(&job->scratch), code_size);
    return NULL;
}

bool line_take_reply(Job *job, Text line)
{
    json_t *reply = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
    const char *flaw = json_is_object(reply) ? take_members(job, reply)
                                             : "it is no JSON object (logs belong on stderr)";
    json_decref(reply);
    if (flaw) {
        buffer_printf(&job->scratch, "%s: ", flaw);
        unicode_append_repaired(&job->scratch, text_trim(line), QUOTED_REPLY_SIZE);
        job_fail(job, "bad reply", buffer_text(&job->scratch));
    }
    return !flaw;
}
