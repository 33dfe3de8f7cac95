/* Finds the fields of an access log's line. */
#include "replay/trace/format/log_format.h"
#include "replay/trace/short_text.h"

static const char *find_byte(Text text, char byte)
{
    return text.size ? memchr(text.data, byte, text.size) : NULL;
}

static Text text_from(Text text, const char *at)
{
    return (Text){at, (size_t)(text.data + text.size - at)};
}

static Text text_until(Text text, const char *at)
{
    return (Text){text.data, (size_t)(at - text.data)};
}

static bool is_escaped(Text text, const char *at)
{
    size_t backslashes = 0;
    for (; at > text.data && at[-1] == '\\'; at--)
        backslashes++;
    return backslashes % 2;
}

/* For a text whose first byte is known to match. An ending is a byte or two. */
static ALWAYS_INLINE bool goes_on_as(Text text, Text ending)
{
    size_t size = 1;
    while (size < ending.size && size < text.size && text.data[size] == ending.data[size])
        size++;
    return size == ending.size;
}

/* Takes the text before `ending`, and that. Lists such as "a, b" do not end at their spaces. */
static ALWAYS_INLINE bool take_until(Text *rest, Text ending, size_t spaces, Text *value)
{
    const char first = ending.data[0];
    Text unseen = *rest;
    for (const char *at; (at = find_byte(unseen, first)); unseen = text_from(*rest, at + 1)) {
        if (first == ' ' && spaces) {
            spaces--;
        } else if (goes_on_as(text_from(*rest, at), ending) &&
                   !(first == '"' && is_escaped(*rest, at)) &&
                   !(first == ' ' && at > rest->data && at[-1] == ',')) {
            *value = text_until(*rest, at);
            *rest = text_from(*rest, at + ending.size);
            return true;
        }
    }
    return false;
}

static void add_header(LogFields *fields, Text name, Text value)
{
    fields->headers[2 * fields->header_count] = name;
    fields->headers[2 * fields->header_count++ + 1] = value;
}

bool log_split_by_format(const LogFormat *format, Text line, LogFields *fields)
{
    fields->header_count = 0;
    if (!text_starts_with(line, format->lead))
        return false;
    line = text_after(line, format->lead.size);
    for (size_t i = 0; i < format->variable_count; i++) {
        const LogVariable *variable = &format->variables[i];
        Text value = line;
        /* The last variable ends with the line, or where fields that the format lacks begin. */
        if (!variable->follow.size && variable->role < LOG_BODY)
            take_until(&line, TEXT(" "), variable->spaces, &value);
        else if (variable->follow.size &&
                 !take_until(&line, variable->follow, variable->spaces, &value))
            return false;
        if (variable->role == LOG_HEADER)
            add_header(fields, variable->name, value);
        else
            fields->of[variable->role] = value;
    }
    return true;
}

/* The opening bracket of "[dd/Mon/yyyy:". What precedes it varies too much to count fields. */
static const char *find_date(Text line)
{
    for (const char *at; (at = find_byte(line, '[')); line = text_from(line, at + 1)) {
        if (text_from(line, at).size > 13 && at[3] == '/' && at[7] == '/' && at[12] == ':')
            return at;
    }
    return NULL;
}

static ALWAYS_INLINE Text take_before_space(Text *rest)
{
    const Text word = text_head(*rest, short_text_find(*rest, ' '));
    *rest = text_after(*rest, MIN(word.size + 1, rest->size));
    return word;
}

/* Of "client", "vhost client" or "client, proxy, proxy", each followed by " - user". */
static void split_client(Text prefix, LogFields *fields)
{
    Text first = take_before_space(&prefix);
    const bool is_list = first.size && first.data[first.size - 1] == ',';
    if (!is_list && !text_starts_with(prefix, TEXT("- "))) {
        const Text second = take_before_space(&prefix);
        if (second.size > 1 && text_starts_with(prefix, TEXT("- ")) && prefix.size > 2) {
            fields->of[LOG_HOST] = first;
            first = second;
        }
    }
    first = text_after(first, text_starts_with(first, TEXT("\"")));
    fields->of[LOG_CLIENT] = text_head(first, short_text_find(first, ','));
}

static ALWAYS_INLINE bool take_quoted(Text *rest, Text *value)
{
    if (!text_starts_with(*rest, TEXT(" \"")))
        return false;
    *rest = text_after(*rest, 2);
    return take_until(rest, TEXT("\""), 0, value);
}

static ALWAYS_INLINE bool take_word(Text *rest, Text *word)
{
    if (!text_starts_with(*rest, TEXT(" ")))
        return false;
    *rest = text_after(*rest, 1);
    *word = text_head(*rest, short_text_find(*rest, ' '));
    *rest = text_after(*rest, word->size);
    return true;
}

/* Old servers did not escape quotes, so the request ends at the one that a status follows. */
static ALWAYS_INLINE bool take_request(Text *rest, Text *request)
{
    if (!take_quoted(rest, request))
        return false;
    for (Text more; rest->size < 2 || rest->data[0] != ' ' ||
                    !(is_digit(rest->data[1]) || rest->data[1] == '-');) {
        if (!take_until(rest, TEXT("\""), 0, &more))
            return false;
        request->size += 1 + more.size;
    }
    return true;
}

bool log_split_common(Text line, LogFields *fields)
{
    fields->header_count = 0;
    fields->of[LOG_HOST] = fields->of[LOG_STATUS] = (Text){0};
    const char *date = find_date(line);
    if (!date)
        return false;
    split_client(text_until(line, date), fields);
    Text rest = text_from(line, date + 1), value;
    if (!take_until(&rest, TEXT("]"), 0, &fields->of[LOG_TIME]) ||
        !take_request(&rest, &fields->of[LOG_REQUEST]))
        return false;
    if (take_word(&rest, &fields->of[LOG_STATUS]) && take_word(&rest, &value) &&
        take_quoted(&rest, &value)) {
        add_header(fields, TEXT("Referer"), value);
        if (take_quoted(&rest, &value))
            add_header(fields, TEXT("User-Agent"), value);
    }
    return true;
}
