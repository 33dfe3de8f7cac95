#include "common/jtl/xml_repair.h"

enum { LONGEST_REFERENCE = 12 };

static bool is_allowed(unsigned long code)
{
    return code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xd800) ||
           (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code <= 0x10ffff);
}

/* The size of the forbidden reference that `text` starts with, or 0. */
static size_t forbidden_size(Text text)
{
    if (!text_starts_with(text, TEXT("&#")))
        return 0;
    char copy[LONGEST_REFERENCE + 1] = {0};
    memcpy(copy, text.data, MIN(text.size, LONGEST_REFERENCE));
    const bool is_hex = copy[2] == 'x';
    const char *digits = copy + 2 + is_hex;
    char *end;
    const unsigned long code = strtoul(digits, &end, is_hex ? 16 : 10);
    return end > digits && *end == ';' && !is_allowed(code) ? (size_t)(end + 1 - copy) : 0;
}

static void disarm_declarations(char *data, size_t ready, size_t size)
{
    for (char *mark = data; (mark = memchr(mark, '?', ready - (size_t)(mark - data))); mark++) {
        if (mark > data &&
            text_starts_with((Text){mark - 1, size - (size_t)(mark - 1 - data)}, TEXT("<?xml ")))
            mark[1] = '_';
    }
}

/* Holds back a reference or a declaration that may go on in the next bytes. */
static size_t ready_size(Text text)
{
    for (size_t at = text.size - MIN(text.size, LONGEST_REFERENCE); at < text.size; at++) {
        const Text rest = text_after(text, at);
        if ((rest.data[0] == '&' && !memchr(rest.data, ';', rest.size)) ||
            text_starts_with(TEXT("<?xml"), rest))
            return at;
    }
    return text.size;
}

size_t xml_repair(Buffer *text, bool is_last)
{
    static const char replacement[] = {'\xef', '\xbf', '\xbd'};
    char *data = text->data;
    const size_t ready = is_last ? text->size : ready_size(buffer_text(text));
    disarm_declarations(data, ready, text->size);
    size_t kept = 0, taken = 0;
    for (const char *mark = data; (mark = memchr(mark, '&', ready - (size_t)(mark - data)));
         mark++) {
        const size_t at = (size_t)(mark - data), size = forbidden_size((Text){mark, ready - at});
        if (!size)
            continue;
        memmove(data + kept, data + taken, at - taken);
        kept += at - taken;
        memcpy(data + kept, replacement, sizeof replacement);
        kept += sizeof replacement;
        taken = at + size;
        mark = data + taken - 1;
    }
    if (taken)
        memmove(data + kept, data + taken, text->size - taken);
    text->size -= taken - kept;
    return ready - (taken - kept);
}
