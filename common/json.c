#include "common/json.h"

#include "common/unicode.h"

static bool is_plain(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

void json_append_characters(Buffer *out, Text text)
{
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && is_plain(text.data[plain]))
            plain++;
        buffer_append(out, text_head(text, plain));
        text = text_after(text, plain);
        if (!text.size)
            return;
        int32_t code;
        const Text character = unicode_take(&text, &code);
        if (code == '"' || code == '\\' || code == '\n' || code == '\t')
            buffer_printf(out, "\\%c", code == '\n' ? 'n' : code == '\t' ? 't' : code);
        else if (unicode_is_printable(code))
            buffer_append(out, character);
        else
            buffer_printf(out, "\\u%04x", code == UNICODE_INVALID ? 0xfffdU : (unsigned)code);
    }
}
