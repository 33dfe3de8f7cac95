/* The pieces of a written date. What returns a bool takes its piece off `rest` if it is there. */
#pragma once

#include "common/text.h"

static inline Text scan_digits(Text text)
{
    size_t size = 0;
    while (size < text.size && is_digit(text.data[size]))
        size++;
    return text_head(text, size);
}

static inline Text scan_letters(Text text)
{
    size_t size = 0;
    while (size < text.size && is_letter(text.data[size]))
        size++;
    return text_head(text, size);
}

static inline bool scan_byte(Text *rest, char byte)
{
    if (rest->size == 0 || rest->data[0] != byte)
        return false;
    *rest = text_after(*rest, 1);
    return true;
}

/* Of `least` to `most` digits, at most 9. */
static inline bool scan_number(Text *rest, size_t least, size_t most, int32_t *value)
{
    const Text digits = scan_digits(text_head(*rest, most));
    if (digits.size < least)
        return false;
    *value = 0;
    for (size_t i = 0; i < digits.size; i++)
        *value = *value * 10 + (digits.data[i] - '0');
    *rest = text_after(*rest, digits.size);
    return true;
}
