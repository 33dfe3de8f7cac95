#include "common/text.h"

#include <math.h>

#include "common/memory.h"
#include "common/word.h"

static int lower_case(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool text_is_any_case(Text text, const char *string)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!string[i] || lower_case(text.data[i]) != lower_case(string[i]))
            return false;
    }
    return !string[text.size];
}

bool text_contains(Text text, Text part)
{
    return part.size == 0 || (text.size && memmem(text.data, text.size, part.data, part.size));
}

bool text_split(Text *rest, char separator, Text *piece)
{
    if (!rest->data)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *piece = found ? text_head(*rest, (size_t)(found - rest->data)) : *rest;
    *rest = found ? text_after(*rest, piece->size + 1) : (Text){0};
    return true;
}

char *text_copy(Text text)
{
    char *copy = memory_new(text.size + 1, 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    return copy;
}

bool text_to_uint(Text text, uint64_t *value)
{
    enum { DIGITS_THAT_FIT = 19 };
    uint64_t number = 0;
    size_t i = 0;
    for (; i + WORD_SIZE <= MIN(text.size, DIGITS_THAT_FIT); i += WORD_SIZE) {
        const uint64_t word = word_load(text.data + i);
        if (word_digit_count(word) < WORD_SIZE)
            return false;
        number = 100000000 * number + word_to_number(word, WORD_SIZE);
    }
    for (; i < MIN(text.size, DIGITS_THAT_FIT) && is_digit(text.data[i]); i++)
        number = 10 * number + (uint64_t)(text.data[i] - '0');
    for (; i < text.size; i++) {
        if (!is_digit(text.data[i]) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, (uint64_t)(text.data[i] - '0'), &number))
            return false;
    }
    *value = number;
    return text.size > 0;
}

bool text_to_scaled(Text text, uint64_t scale, uint64_t *value)
{
    uint64_t whole = 0;
    size_t point = 0;
    for (; point < text.size && is_digit(text.data[point]); point++) {
        if (__builtin_mul_overflow(whole, 10, &whole) ||
            __builtin_add_overflow(whole, (uint64_t)(text.data[point] - '0'), &whole))
            return false;
    }
    if (point == text.size)
        return point && !__builtin_mul_overflow(whole, scale, value);
    if (text.data[point] != '.' || text.size == 1)
        return false;
    /* From the last digit up, in halves, so that any number of decimals rounds exactly. */
    uint64_t halves = 0;
    for (size_t i = text.size; --i > point;) {
        if (!is_digit(text.data[i]))
            return false;
        halves = (halves + 2 * scale * (uint64_t)(text.data[i] - '0')) / 10;
    }
    return !__builtin_mul_overflow(whole, scale, value) &&
           !__builtin_add_overflow(*value, (halves + 1) / 2, value);
}

bool text_exponent_to_scaled(Text text, double scale, uint64_t *value)
{
    char copy[40] = {0};
    if (text.size == 0 || text.size >= sizeof copy || !is_digit(text.data[0]))
        return false;
    memcpy(copy, text.data, text.size);
    char *end;
    const double scaled = round(strtod(copy, &end) * scale);
    if (end != copy + text.size || copy[strspn(copy, "0123456789.eE+-")] || !(scaled < 0x1p63))
        return false;
    *value = (uint64_t)scaled;
    return true;
}
