#include "replay/trace/http_text.h"

#include <fnmatch.h>

#include "replay/trace/short_text.h"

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
static ALWAYS_INLINE size_t part_size(Text text, char stop)
{
    size_t size = 0;
    for (; size + WORD_SIZE <= text.size; size += WORD_SIZE) {
        const uint64_t word = word_load(text.data + size);
        const uint64_t ends = word_equal(word, stop) | word_equal(word, '/') |
                              word_equal(word, '?') | word_equal(word, '#');
        if (ends)
            return size + word_first(ends);
    }
    while (size < text.size && text.data[size] != stop && text.data[size] != '/' &&
           text.data[size] != '?' && text.data[size] != '#')
        size++;
    return size;
}

static bool is_web_scheme(Text scheme)
{
    return text_is(scheme, "https") || text_is(scheme, "http") ||
           text_is_any_case(scheme, "https") || text_is_any_case(scheme, "http");
}

bool http_split_url(Text *path, Text *host)
{
    if (path->size == 0 || path->data[0] == '/')
        return true;
    const size_t size =
        text_starts_with(*path, TEXT("https:")) ? strlen("https") : part_size(*path, ':');
    const Text scheme = text_head(*path, size);
    Text rest = text_after(*path, size);
    if (!text_starts_with(rest, TEXT("://")))
        return !text_starts_with(rest, TEXT(":")) ||
               !(text_is(scheme, "data") || text_is(scheme, "blob") || text_is(scheme, "about") ||
                 text_is(scheme, "file"));
    if (!is_web_scheme(scheme))
        return false;
    rest = text_after(rest, strlen("://"));
    *host = text_head(rest, part_size(rest, '/'));
    rest = text_after(rest, host->size);
    *path = text_head(rest, short_text_find(rest, '#'));
    if (path->size == 0)
        *path = TEXT("/");
    return true;
}

/* Percent-encodes DEL, what is below `least` and, if asked, the high bytes. */
static void append_encoded(Buffer *out, Text text, uint8_t least, bool encodes_high)
{
    static const char digits[] = "0123456789ABCDEF";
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

static ALWAYS_INLINE bool is_plain_path(Text path)
{
    return short_text_is_plain(path, ' ' + 1, '#');
}

Text http_clean_path(Text path, Buffer *scratch)
{
    if (text_starts_with(path, TEXT("/")) && is_plain_path(path))
        return path;
    scratch->size = 0;
    http_append_path(scratch, path);
    return buffer_text(scratch);
}

void http_append_path(Buffer *out, Text path)
{
    if (!text_starts_with(path, TEXT("/")))
        buffer_append_byte(out, '/');
    if (is_plain_path(path)) {
        buffer_append(out, path);
        return;
    }
    /* A client would take # for the start of a fragment, and not send the rest. */
    for (Text piece; text_split(&path, '#', &piece);) {
        append_encoded(out, piece, ' ' + 1, true);
        if (path.data)
            buffer_append(out, TEXT("%23"));
    }
}

/* Takes a byte off the front, or the one that a percent escape stands for, however often a proxy
 * may decode it. Only dots, slashes, backslashes and semicolons need come out right. */
static char take_decoded(Text *rest)
{
    const char byte = rest->data[0];
    *rest = text_after(*rest, 1);
    if (byte != '%')
        return byte;
    while (text_starts_with(*rest, TEXT("25")))
        *rest = text_after(*rest, 2);
    static const char *const escapes[] = {"2e", "2f", "5c", "3b"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        if (text_is_any_case(text_head(*rest, 2), escapes[i])) {
            *rest = text_after(*rest, 2);
            return "./\\;"[i];
        }
    }
    return byte;
}

bool http_path_climbs(Text path)
{
    enum { OTHER_SEGMENT = 3 };
    Text rest = text_head(path, short_text_find(path, '?'));
    size_t dots = 0;
    while (rest.size) {
        const char byte = take_decoded(&rest);
        const bool is_slash = byte == '/' || byte == '\\';
        /* Servlet containers drop a segment's parameters, and some servers stop at a NUL. */
        if (dots == 2 && (is_slash || byte == ';' || byte == '%'))
            return true;
        dots = is_slash ? 0 : byte == '.' ? dots + 1 : OTHER_SEGMENT;
    }
    return dots == 2;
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
    if (short_text_is_plain(value, ' ', 0))
        buffer_append(out, value);
    else
        append_encoded(out, value, ' ', false);
    buffer_append_byte(out, '\n');
}
