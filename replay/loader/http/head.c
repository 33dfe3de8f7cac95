#include "replay/loader/http/head.h"

#include "replay/trace/http_text.h"

static bool split_header(Text line, Text *name, Text *value)
{
    if (!text_split(&line, ':', name) || !line.data)
        return false;
    *value = text_trim(line);
    return http_is_header_name(*name);
}

/* With no value, libcurl sends no such header. */
static void append_line(Buffer *out, Text name, Text value)
{
    http_append_header(out, name, value);
    out->data[out->size - 1] = '\0';
}

static bool is_replaced(const HeadRules *rules, Text name)
{
    for (size_t i = 0; i < rules->names.count; i++) {
        const Text other = rules->names.items[i];
        if (name.size == other.size && strncasecmp(name.data, other.data, name.size) == 0)
            return true;
    }
    return false;
}

static void add_rule(HeadRules *rules, Text name, Text value)
{
    LIST_PUSH(&rules->names, name);
    append_line(&rules->lines, name, value);
}

bool head_rules_configure(HeadRules *rules, const HttpSettings *settings, Error *error)
{
    if (settings->host)
        add_rule(rules, TEXT("Host"), text_of(settings->host));
    for (size_t i = 0; i < settings->headers.count; i++) {
        Text name, value;
        /* The value is not repeated, since it may be a secret. */
        if (!split_header(text_of(settings->headers.items[i]), &name, &value) ||
            memchr(value.data, '\n', value.size) || memchr(value.data, '\r', value.size))
            return error_usage(error, "--header number %zu: expected 'Name: value', on one line",
                               i + 1);
        /* A wrong length would hang the request, or make a second request of the body. */
        if (text_is_any_case(name, "Content-Length") || text_is_any_case(name, "Transfer-Encoding"))
            return error_usage(error, "--header %.*s: it follows from each body; leave it out",
                               TEXT_ARGS(name));
        add_rule(rules, name, value);
    }
    /* The side that closes first cannot use the port again for a minute: let that be the server. */
    if (settings->reuse == REUSE_OFF && !is_replaced(rules, TEXT("Connection")))
        add_rule(rules, TEXT("Connection"), TEXT("close"));
    return true;
}

void head_rules_free(HeadRules *rules)
{
    free(rules->names.items);
    buffer_free(&rules->lines);
}

/* It always begins with a slash: a proxy would take an absolute URL to another host. */
static void append_path(Buffer *out, const HeadRules *rules, Text path)
{
    Text base = rules->path;
    if (path.size && base.data[base.size - 1] == '/')
        base.size--;
    if (base.size)
        http_append_path(out, base);
    if (path.size)
        http_append_path(out, path);
    if (rules->query.size) {
        buffer_append_byte(out, text_contains(path, TEXT("?")) ? '&' : '?');
        buffer_append(out, rules->query);
    }
}

static void append_lines(Buffer *out, const HeadRules *rules, const Request *request)
{
    buffer_append(out, buffer_text(&rules->lines));
    for (Text rest = request->headers, line, name, value; text_split(&rest, '\n', &line);) {
        if (split_header(line, &name, &value) && !is_replaced(rules, name))
            append_line(out, name, value);
    }
    /* libcurl would ask before it sends a large body, and wait a second for the answer. */
    if (request->body.size)
        append_line(out, TEXT("Expect"), TEXT(""));
}

const char *head_build(Head *head, const HeadRules *rules, const Request *request)
{
    const Text method = request->method.size ? request->method : TEXT("GET");
    if (request->operation != OPERATION_NONE)
        return "it is a block request; give a file or a device as the --target";
    if (rules->path.size > 1 && http_path_climbs(request->path))
        return "the .. in its path could lead out of the path of --target";
    Buffer *out = &head->strings;
    out->size = 0;
    if (!http_append_method(out, method))
        return "its method cannot be replayed";
    buffer_append_byte(out, '\0');
    head->path_start = out->size;
    append_path(out, rules, request->path);
    buffer_append_byte(out, '\0');
    head->lines_start = out->size;
    append_lines(out, rules, request);
    return NULL;
}
