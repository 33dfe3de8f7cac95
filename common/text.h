/* A view of bytes that something else owns. It need not end in NUL and may hold NULs. */
#pragma once

#include <string.h>

#include "common/base.h"

typedef struct {
    const char *data; /* may be null when size is 0 */
    size_t size;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
/* The arguments of "%.*s". */
#define TEXT_ARGS(text) (int)(text).size, (text).size ? (text).data : ""

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

/* The first `size` bytes, or all if there are fewer. */
static inline Text text_head(Text text, size_t size)
{
    return (Text){text.data, MIN(size, text.size)};
}

/* What follows the first `size` bytes, which must exist. */
static inline Text text_after(Text text, size_t size)
{
    return size ? (Text){text.data + size, text.size - size} : text;
}

/* Bytewise order; a prefix comes first. */
static inline int text_compare(Text a, Text b)
{
    const size_t shared = MIN(a.size, b.size);
    const int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : COMPARE(a.size, b.size);
}

static inline bool text_equal(Text a, Text b)
{
    return a.size == b.size && (b.size == 0 || memcmp(a.data, b.data, b.size) == 0);
}

static inline bool text_is(Text text, const char *string)
{
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, Text prefix)
{
    return text.size >= prefix.size &&
           (prefix.size == 0 || memcmp(text.data, prefix.data, prefix.size) == 0);
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* ASCII only. */
static inline bool is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool is_white_space(char byte)
{
    return (uint8_t)byte <= ' ' && (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n');
}

/* Without outer spaces, tabs and line ends. */
static inline Text text_trim(Text text)
{
    while (text.size && is_white_space(text.data[text.size - 1]))
        text.size--;
    while (text.size && is_white_space(text.data[0]))
        text = text_after(text, 1);
    return text;
}

/* Ignores the case of ASCII letters. */
bool text_is_any_case(Text text, const char *string);
bool text_contains(Text text, Text part);

/* Takes what precedes the first `separator` (or all) off `rest`. False once nothing is left; a
 * trailing separator yields a last, empty piece. */
bool text_split(Text *rest, char separator, Text *piece);
/* A NUL-terminated copy for free(). */
char *text_copy(Text text);

/* Decimal digits and nothing else. False on overflow. */
bool text_to_uint(Text text, uint64_t *value);
/* An unsigned decimal such as 12, 1.5 or .25, times `scale`, rounded half up and computed without
 * floating point. False on overflow. */
bool text_to_scaled(Text text, uint64_t scale, uint64_t *value);
/* The same for a number such as 1.2e-05, which is how many languages print a short time. It goes
 * through floating point, and the result is below 2^63. */
bool text_exponent_to_scaled(Text text, double scale, uint64_t *value);
