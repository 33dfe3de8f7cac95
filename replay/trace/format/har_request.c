#include "replay/trace/format/har_request.h"

#define BOUNDARY "tspipe-7d1f0c5a9e3b4862"

static Text string_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return (Text){json_string_value(value), json_string_length(value)};
}

static void append_form_encoded(Buffer *out, Text text)
{
    for (size_t i = 0; i < text.size; i++) {
        const char byte = text.data[i];
        if (is_digit(byte) || is_letter(byte) || (byte && strchr("*-._", byte)))
            buffer_append_byte(out, byte);
        else if (byte == ' ')
            buffer_append_byte(out, '+');
        else
            buffer_printf(out, "%%%02X", (uint8_t)byte);
    }
}

static void append_form(Buffer *out, const json_t *params)
{
    for (size_t i = 0; i < json_array_size(params); i++) {
        const json_t *param = json_array_get(params, i);
        if (i > 0)
            buffer_append_byte(out, '&');
        append_form_encoded(out, string_at(param, "name"));
        buffer_append_byte(out, '=');
        append_form_encoded(out, string_at(param, "value"));
    }
}

/* Appends `before` and a value in a part's header, escaped as browsers do, if there is one. */
static void append_part_value(Buffer *out, const char *before, Text value, const char *after)
{
    if (!value.data)
        return;
    buffer_append(out, text_of(before));
    for (size_t i = 0; i < value.size; i++) {
        if (value.data[i] == '"' || value.data[i] == '\r' || value.data[i] == '\n')
            buffer_printf(out, "%%%02X", value.data[i]);
        else
            buffer_append_byte(out, value.data[i]);
    }
    buffer_append(out, text_of(after));
}

static void append_multipart(Buffer *out, const json_t *params)
{
    for (size_t i = 0; i < json_array_size(params); i++) {
        const json_t *param = json_array_get(params, i);
        buffer_append(out, TEXT("--" BOUNDARY "\r\nContent-Disposition: form-data"));
        append_part_value(out, "; name=\"", string_at(param, "name"), "\"");
        append_part_value(out, "; filename=\"", string_at(param, "fileName"), "\"");
        append_part_value(out, "\r\nContent-Type: ", string_at(param, "contentType"), "");
        buffer_append(out, TEXT("\r\n\r\n"));
        buffer_append(out, string_at(param, "value"));
        buffer_append(out, TEXT("\r\n"));
    }
    buffer_append(out, TEXT("--" BOUNDARY "--\r\n"));
}

/* Sets the body, and may replace `*type`, which is that of the recorded header. */
static void read_body(HarRequest *request, Text *body, Text *type)
{
    const json_t *post = json_object_get(request->json, "postData");
    const json_t *params = json_object_get(post, "params");
    *body = string_at(post, "text");
    if (!type->size)
        *type = string_at(post, "mimeType");
    if (body->size || json_array_size(params) == 0)
        return;
    request->body.size = 0;
    if (text_starts_with(*type, TEXT("multipart/"))) {
        append_multipart(&request->body, params);
        *type = TEXT("multipart/form-data; boundary=" BOUNDARY);
    } else {
        append_form(&request->body, params);
        *type = type->size ? *type : TEXT("application/x-www-form-urlencoded");
    }
    *body = buffer_text(&request->body);
}

static void add_header(HarRequest *request, Text name, Text value)
{
    LIST_PUSH(&request->headers, name);
    LIST_PUSH(&request->headers, value);
}

bool har_request_read(HarRequest *request, Text json, TraceEntry *entry, Error *error)
{
    if (json.size > 2 * REQUEST_TEXT_LIMIT)
        return error_set(error, "the request is over the limit of %zu MB",
                         REQUEST_TEXT_LIMIT / MIB);
    json_error_t failure;
    json_decref(request->json);
    request->json = json_loadb(json.data, json.size, JSON_ALLOW_NUL, &failure);
    if (!request->json)
        return error_set(error, "the request is not valid JSON: %s", failure.text);
    entry->request.method = string_at(request->json, "method");
    entry->request.path = string_at(request->json, "url");
    if (!entry->request.method.size || !entry->request.path.size)
        return error_set(error, "the request has no method or no URL");

    const json_t *headers = json_object_get(request->json, "headers");
    Text type = {0};
    request->headers.count = 0;
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const json_t *header = json_array_get(headers, i);
        const Text name = string_at(header, "name"), value = string_at(header, "value");
        if (text_is_any_case(name, "Content-Type"))
            type = value;
        else
            add_header(request, name, value);
    }
    read_body(request, &entry->request.body, &type);
    add_header(request, TEXT("Content-Type"), type);
    entry->headers = request->headers.items;
    entry->header_count = request->headers.count / 2;
    return true;
}

void har_request_free(HarRequest *request)
{
    json_decref(request->json);
    free(request->headers.items);
    buffer_free(&request->body);
}
