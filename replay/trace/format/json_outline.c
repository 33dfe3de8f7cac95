#include "replay/trace/format/json_outline.h"

/* Passes white space, and shows the byte after it: 0 at the end. */
static char peek(Text *rest)
{
    while (rest->size && (uint8_t)rest->data[0] <= ' ')
        *rest = text_after(*rest, 1);
    return rest->size ? rest->data[0] : 0;
}

static bool take_byte(Text *rest, char byte)
{
    if (peek(rest) != byte)
        return false;
    *rest = text_after(*rest, 1);
    return true;
}

/* These two take the opening byte's place, and give the one after the closing byte, or null. */
static const char *skip_string(const char *at, const char *end)
{
    while ((at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
        const char *first_backslash = at;
        while (first_backslash[-1] == '\\')
            first_backslash--;
        if ((at - first_backslash) % 2 == 0)
            return at + 1;
    }
    return NULL;
}

static const char *skip_nested(const char *at, const char *end)
{
    for (size_t depth = 0; at && at < end;) {
        if (*at == '"') {
            at = skip_string(at, end);
            continue;
        }
        const char byte = *at++;
        if (byte == '{' || byte == '[')
            depth++;
        else if ((byte == '}' || byte == ']') && --depth == 0)
            return at;
    }
    return NULL;
}

JsonWalk json_enter(Text *rest, char opener)
{
    return (JsonWalk){
        .rest = rest, .closer = opener == '{' ? '}' : ']', .is_broken = !take_byte(rest, opener)};
}

Text json_take(JsonWalk *walk)
{
    const char first = peek(walk->rest);
    const Text rest = *walk->rest;
    const char *at = rest.data, *end = first ? rest.data + rest.size : at;
    if (first == '"') {
        at = skip_string(at, end);
    } else if (first == '{' || first == '[') {
        at = skip_nested(at, end);
    } else {
        while (at < end &&
               (is_digit(*at) || is_letter(*at) || *at == '-' || *at == '+' || *at == '.'))
            at++;
    }
    const size_t size = at ? (size_t)(at - rest.data) : 0;
    walk->is_broken |= size == 0;
    *walk->rest = text_after(rest, size);
    return text_head(rest, size);
}

bool json_step(JsonWalk *walk, Text *key)
{
    if (walk->is_broken || take_byte(walk->rest, walk->closer))
        return false;
    walk->is_broken = walk->has_begun && !take_byte(walk->rest, ',');
    walk->has_begun = true;
    if (walk->closer == '}' && !walk->is_broken) {
        walk->is_broken = peek(walk->rest) != '"';
        *key = json_unquoted(json_take(walk));
        walk->is_broken |= !take_byte(walk->rest, ':');
    }
    peek(walk->rest);
    return !walk->is_broken;
}

Text json_member(Text object, const char *key)
{
    JsonWalk walk = json_enter(&object, '{');
    for (Text found; json_step(&walk, &found);) {
        const Text value = json_take(&walk);
        if (text_is(found, key))
            return value;
    }
    return (Text){0};
}

Text json_unquoted(Text value)
{
    return value.size >= 2 && value.data[0] == '"' ? (Text){value.data + 1, value.size - 2}
                                                   : (Text){0};
}
