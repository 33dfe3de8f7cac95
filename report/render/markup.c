#include "report/render/markup.h"

#include "common/unicode.h"

static const char *entity_of(int32_t code)
{
    switch (code) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    case 0xfffe: /* XML forbids these two, even as references */
    case 0xffff:
        return "&#xfffd;";
    default:
        return NULL;
    }
}

void markup_append(Buffer *out, Text text)
{
    while (text.size) {
        int32_t code;
        const Text character = unicode_take(&text, &code);
        const char *entity = entity_of(code);
        if (entity)
            buffer_append(out, text_of(entity));
        else
            unicode_append_printable(out, character);
    }
}
