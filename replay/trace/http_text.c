#include "replay/trace/http_text.h"

#include <fnmatch.h>

#include "common/word.h"

enum { METHOD_LIMIT = 24, HEADER_NAME_LIMIT = 256 };

bool http_append_method(Buffer *out, Text method)
{
    if (method.size > METHOD_LIMIT)
        return false;
    char *upper = buffer_reserve(out, method.size);
    for (size_t i = 0; i < method.size; i++) {
        const char byte = method.data[i];
        if (!is_letter(byte) && (i == 0 || (byte != '-' && byte != '_')))
            return false;
        upper[i] = is_letter(byte) ? (char)(byte & ~0x20) : byte;
    }
    out->size += method.size;
    /* One asks for a tunnel to another host, and the other opens HTTP/2. */
    method.data = upper;
    return !text_equal(method, TEXT("CONNECT")) && !text_equal(method, TEXT("PRI"));
}

/* The size of a URL's scheme or host, which `stop` may end as well. */
static size_t part_size(Text text, char stop)
{
    size_t size = 0;
    while (size < text.size && text.data[size] != stop && text.data[size] != '/' &&
           text.data[size] != '?' && text.data[size] != '#')
        size++;
    return size;
}

bool http_split_url(Text *path, Text *host)
{
    if (path->size == 0 || path->data[0] == '/')
        return true;
    const Text scheme = text_head(*path, part_size(*path, ':'));
    Text rest = text_after(*path, scheme.size);
    if (!text_starts_with(rest, TEXT("://")))
        return !text_starts_with(rest, TEXT(":")) ||
               !(text_is(scheme, "data") || text_is(scheme, "blob") || text_is(scheme, "about") ||
                 text_is(scheme, "file"));
    if (!text_is_any_case(scheme, "http") && !text_is_any_case(scheme, "https"))
        return false;
    rest = text_after(rest, strlen("://"));
    *host = text_head(rest, part_size(rest, '/'));
    rest = text_after(rest, host->size);
    text_split(&rest, '#', path);
    if (path->size == 0)
        *path = TEXT("/");
    return true;
}

/* Whether it is at least a word long, and all ASCII from `least` to the tilde. */
static bool is_plain(Text text, uint8_t least)
{
    uint64_t plain = text.size >= WORD_SIZE ? EVERY_BYTE(0x80) : 0;
    for (size_t i = 0; text.size >= WORD_SIZE && i < text.size; i += WORD_SIZE) {
        const uint64_t word = word_load(text.data + MIN(i, text.size - WORD_SIZE));
        plain &= word_below(word, 0x7f) & ~word_below(word, least);
    }
    return plain == EVERY_BYTE(0x80);
}

/* Percent-encodes DEL, what is below `least` and, if asked, the high bytes. */
static void append_encoded(Buffer *out, Text text, uint8_t least, bool encodes_high)
{
    static const char digits[] = "0123456789ABCDEF";
    if (is_plain(text, least)) {
        buffer_append(out, text);
        return;
    }
    char *const start = buffer_reserve(out, 3 * text.size);
    char *at = start;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t byte = (uint8_t)text.data[i];
        if (byte >= least && byte != 0x7f && (byte < 0x80 || !encodes_high)) {
            *at++ = (char)byte;
            continue;
        }
        *at++ = '%';
        *at++ = digits[byte >> 4];
        *at++ = digits[byte & 0xf];
    }
    out->size += (size_t)(at - start);
}

void http_append_path(Buffer *out, Text path)
{
    if (!text_starts_with(path, TEXT("/")))
        buffer_append_byte(out, '/');
    /* A client would take # for the start of a fragment, and not send the rest. */
    for (Text piece; text_split(&path, '#', &piece);) {
        append_encoded(out, piece, ' ' + 1, true);
        if (path.data)
            buffer_append(out, TEXT("%23"));
    }
}

bool http_is_header_name(Text name)
{
    for (size_t i = 0; i < name.size; i++) {
        const char byte = name.data[i];
        if (!is_letter(byte) && !is_digit(byte) && !(byte && strchr("-_.!#$%&'*+^`|~", byte)))
            return false;
    }
    return name.size > 0;
}

static bool matches_any(const char *const *globs, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(globs[i], name, FNM_CASEFOLD) == 0)
            return true;
    }
    return false;
}

HeaderRule http_header_rule(Text name, const StringList *kept)
{
    static const char *const unfit[] = {"host",           "content-length",
                                        "connection",     "proxy-connection",
                                        "keep-alive",     "te",
                                        "trailer",        "transfer-encoding",
                                        "upgrade",        "expect",
                                        "http2-settings", "alt-used"};
    static const char *const withheld[] = {
        /* Credentials. */
        "*cookie*", "*auth*", "*token*", "*secret*", "*session*", "*password*", "*[-_]key",
        "*apikey*", "*[cx]srf*", "*jwt*", "*signature*",
        /* What proxies add, and what makes a server take one request for another. */
        "*forwarded*", "via", "*real[-_]ip", "*client[-_]ip", "*connecting[-_]ip", "x[-_]original*",
        "x[-_]rewrite*", "x[-_]host", "x[-_]*method*"};
    if (name.size >= HEADER_NAME_LIMIT || !http_is_header_name(name))
        return HEADER_UNFIT;
    char string[HEADER_NAME_LIMIT] = {0};
    memcpy(string, name.data, name.size);
    if (matches_any(unfit, COUNT_OF(unfit), string))
        return HEADER_UNFIT;
    return matches_any(withheld, COUNT_OF(withheld), string) &&
                   !matches_any(kept->items, kept->count, string)
               ? HEADER_WITHHELD
               : HEADER_SENT;
}

void http_append_header(Buffer *out, Text name, Text value)
{
    buffer_append(out, name);
    buffer_append(out, TEXT(": "));
    append_encoded(out, value, ' ', false);
    buffer_append_byte(out, '\n');
}
