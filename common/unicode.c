#include "common/unicode.h"

#include <pthread.h>
#include <utf8proc.h>

Text unicode_take(Text *rest, int32_t *code)
{
    utf8proc_ssize_t size = 1;
    *code = (uint8_t)rest->data[0];
    if (*code >= 0x80)
        size = utf8proc_iterate((const uint8_t *)rest->data, (utf8proc_ssize_t)rest->size, code);
    if (size < 1) {
        size = 1;
        *code = UNICODE_INVALID;
    }
    const Text character = text_head(*rest, (size_t)size);
    *rest = text_after(*rest, character.size);
    return character;
}

static bool is_ascii(Text text)
{
    uint64_t bits = 0, word;
    size_t i = 0;
    for (; i + sizeof word <= text.size; i += sizeof word) {
        memcpy(&word, text.data + i, sizeof word);
        bits |= word;
    }
    for (; i < text.size; i++)
        bits |= (uint8_t)text.data[i];
    return !(bits & UINT64_C(0x8080808080808080));
}

bool unicode_is_valid(Text text)
{
    if (is_ascii(text))
        return true;
    int32_t code = 0;
    while (text.size && code != UNICODE_INVALID)
        unicode_take(&text, &code);
    return code != UNICODE_INVALID;
}

void unicode_append_nfc(Buffer *out, Text text)
{
    if (is_ascii(text)) {
        buffer_append(out, text);
        return;
    }
    uint8_t *normal = NULL;
    const utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, &normal,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (size < 0)
        memory_exhausted();
    buffer_append(out, (Text){(const char *)normal, (size_t)size});
    free(normal);
}

void unicode_append_repaired(Buffer *out, Text text, size_t limit)
{
    if (is_ascii(text_head(text, limit))) {
        buffer_append(out, text_head(text, limit));
        return;
    }
    while (text.size) {
        int32_t code;
        Text character = unicode_take(&text, &code);
        if (code == UNICODE_INVALID)
            character = TEXT("\xef\xbf\xbd");
        if (character.size > limit)
            return;
        buffer_append(out, character);
        limit -= character.size;
    }
}

static bool steers_layout(int32_t code)
{
    return (code >= 0x80 && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

bool unicode_is_printable(int32_t code)
{
    return code >= ' ' && code != 0x7f && !steers_layout(code);
}

void unicode_append_printable(Buffer *out, Text text)
{
    size_t plain = 0;
    while (plain < text.size && text.data[plain] >= ' ' && text.data[plain] <= '~')
        plain++;
    buffer_append(out, text_head(text, plain));
    text = text_after(text, plain);
    while (text.size) {
        int32_t code;
        const Text character = unicode_take(&text, &code);
        if (code == '\n' || code == '\r' || code == '\t')
            buffer_printf(out, "\\%c", code == '\n' ? 'n' : code == '\r' ? 'r' : 't');
        else if (code < ' ' || code == 0x7f)
            buffer_printf(out, "\\x%02x", (uint8_t)character.data[0]);
        else if (steers_layout(code))
            buffer_printf(out, "\\u%04x", (unsigned)code);
        else
            buffer_append(out, character);
    }
}

static locale_t utf8_locale;

static void load_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t unicode_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    return utf8_locale;
}

size_t unicode_width(Text text)
{
    if (is_ascii(text))
        return text.size;
    size_t width = 0;
    while (text.size) {
        int32_t code;
        unicode_take(&text, &code);
        width += code == UNICODE_INVALID ? 1 : (size_t)utf8proc_charwidth(code);
    }
    return width;
}
