/* Compiles a server's format string. */
#include "replay/trace/format/log_format.h"

#include "replay/clock.h"

typedef struct {
    const char *name;
    LogRole role;
    int64_t unit_ns; /* of a duration */
    size_t spaces;
} Meaning;

static const Meaning nginx_meanings[] = {
    {"time_local", LOG_TIME, .spaces = 1},
    {"time_iso8601", .role = LOG_TIME},
    {"msec", .role = LOG_EXACT_TIME},
    {"request", LOG_REQUEST, .spaces = 2},
    {"request_method", .role = LOG_METHOD},
    {"request_uri", .role = LOG_TARGET},
    {"uri", .role = LOG_PATH},
    {"document_uri", .role = LOG_PATH},
    {"args", .role = LOG_QUERY},
    {"query_string", .role = LOG_QUERY},
    {"status", .role = LOG_STATUS},
    {"request_time", LOG_DURATION, .unit_ns = NS_PER_S},
    {"remote_addr", .role = LOG_CLIENT},
    {"host", .role = LOG_HOST},
    {"http_host", .role = LOG_HOST},
    {"server_name", .role = LOG_HOST},
    {"request_body", .role = LOG_BODY},
    {0},
};

static const Meaning apache_meanings[] = {
    {"t", LOG_TIME, .spaces = 1},
    {"{sec}t", .role = LOG_TIME},
    {"{msec}t", .role = LOG_EXACT_TIME},
    {"{usec}t", .role = LOG_EXACT_TIME},
    {"r", LOG_REQUEST, .spaces = 2},
    {"m", .role = LOG_METHOD},
    {"U", .role = LOG_PATH},
    {"q", .role = LOG_QUERY},
    {"s", .role = LOG_STATUS},
    {"D", LOG_DURATION, .unit_ns = NS_PER_US},
    {"T", LOG_DURATION, .unit_ns = NS_PER_S},
    {"{s}T", LOG_DURATION, .unit_ns = NS_PER_S},
    {"{ms}T", LOG_DURATION, .unit_ns = NS_PER_MS},
    {"{us}T", LOG_DURATION, .unit_ns = NS_PER_US},
    {"h", .role = LOG_CLIENT},
    {"a", .role = LOG_CLIENT},
    {"v", .role = LOG_HOST},
    {"V", .role = LOG_HOST},
    {"{Host}i", .role = LOG_HOST},
    {0},
};

/* The literal text that is being gathered. */
static Text *current_literal(LogFormat *format)
{
    return format->variable_count ? &format->variables[format->variable_count - 1].follow
                                  : &format->lead;
}

static void add_byte(LogFormat *format, Text *text, char byte)
{
    if (text->size++ == 0)
        text->data = format->text + format->text_size;
    format->text[format->text_size++] = byte;
}

static void add_header(LogFormat *format, LogVariable *variable, Text name)
{
    variable->role = LOG_HEADER;
    for (size_t i = 0; i < name.size; i++)
        add_byte(format, &variable->name, name.data[i] == '_' ? '-' : name.data[i]);
}

static void look_up(LogFormat *format, LogVariable *variable, const Meaning *meaning, Text name)
{
    while (meaning->name && !text_is(name, meaning->name))
        meaning++;
    variable->role = meaning->role;
    variable->spaces = meaning->spaces;
    if (meaning->role != LOG_DURATION)
        return;
    /* Of several durations, the last that is as fine as any counts. */
    if (format->duration_unit_ns && format->duration_unit_ns < meaning->unit_ns)
        variable->role = LOG_IGNORED;
    else
        format->duration_unit_ns = meaning->unit_ns;
}

/* Each of these two takes what follows the $ or %, and returns where the variable ends. */
static const char *take_nginx(LogFormat *format, LogVariable *variable, const char *at)
{
    const bool is_braced = *at == '{';
    Text name = {at + is_braced, 0};
    while (is_letter(name.data[name.size]) || is_digit(name.data[name.size]) ||
           name.data[name.size] == '_')
        name.size++;
    look_up(format, variable, nginx_meanings, name);
    if (variable->role == LOG_IGNORED && text_starts_with(name, TEXT("http_")))
        add_header(format, variable, text_after(name, strlen("http_")));
    else if (text_is(name, "content_type"))
        add_header(format, variable, name);
    at = name.data + name.size;
    return at + (is_braced && *at == '}');
}

static const char *take_apache(LogFormat *format, LogVariable *variable, const char *at)
{
    at += strspn(at, "<>!,0123456789");
    const char *brace = *at == '{' ? strchr(at, '}') : NULL;
    const char *letter = brace ? brace + 1 : at;
    const Text name = {at, (size_t)(letter - at) + (*letter != 0)};
    look_up(format, variable, apache_meanings, name);
    if (variable->role == LOG_IGNORED && brace && *letter == 'i')
        add_header(format, variable, (Text){at + 1, (size_t)(brace - at - 1)});
    return at + name.size;
}

static bool has_role(const LogFormat *format, LogRole role)
{
    for (size_t i = 0; i < format->variable_count; i++) {
        if (format->variables[i].role == role)
            return true;
    }
    return false;
}

/* Two variables with nothing between them can be told apart only as the parts of a URL. */
static bool join_neighbours(LogFormat *format, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < format->variable_count; i++) {
        const LogVariable variable = format->variables[i];
        LogVariable *previous = kept ? &format->variables[kept - 1] : NULL;
        if (!previous || previous->follow.size) {
            format->variables[kept++] = variable;
            continue;
        }
        if (previous->role == LOG_HOST &&
            (variable.role == LOG_TARGET || variable.role == LOG_PATH))
            previous->role = LOG_URL;
        else if (variable.role != LOG_IGNORED &&
                 !(variable.role == LOG_QUERY &&
                   (previous->role == LOG_PATH || previous->role == LOG_URL)))
            return error_usage(error, "two variables with nothing between them cannot be read");
        previous->follow = variable.follow;
    }
    format->variable_count = kept;
    return true;
}

bool log_format_compile(LogFormat *format, const char *source, Error *error)
{
    const bool is_nginx = strchr(source, '$');
    *format = (LogFormat){.stamp_is_end = is_nginx};
    if (strlen(source) > LOG_FORMAT_LIMIT)
        return error_usage(error, "the limit is %d bytes", LOG_FORMAT_LIMIT);
    for (const char *at = source; *at;) {
        if ((at[0] == '\\' && at[1] && strchr("\"'\\t", at[1])) ||
            (!is_nginx && at[0] == '%' && at[1] == '%')) {
            add_byte(format, current_literal(format), at[1] == 't' ? '\t' : at[1]);
            at += 2;
        } else if (*at != (is_nginx ? '$' : '%')) {
            add_byte(format, current_literal(format), *at++);
        } else if (format->variable_count == LOG_VARIABLE_LIMIT) {
            return error_usage(error, "the limit is %d variables", LOG_VARIABLE_LIMIT);
        } else {
            LogVariable *variable = &format->variables[format->variable_count++];
            at = (is_nginx ? take_nginx : take_apache)(format, variable, at + 1);
        }
    }
    if (!join_neighbours(format, error))
        return false;
    if (!has_role(format, LOG_TIME) && !has_role(format, LOG_EXACT_TIME))
        return error_usage(error,
                           "the format needs a time: $msec, $time_local, $time_iso8601 or %%t");
    return has_role(format, LOG_REQUEST) || has_role(format, LOG_TARGET) ||
           has_role(format, LOG_PATH) || has_role(format, LOG_URL) ||
           error_usage(error, "the format needs a path: $request, $request_uri, $uri or %%r");
}
