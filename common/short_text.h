/* Tests on texts that are mostly as short as a label. Up to 32 bytes, four words that may overlap
 * cover a text of 8 or more, so there is no call and no branch on its size. */
#pragma once

#include "common/text.h"
#include "common/word.h"

enum { SHORT_TEXT_WORDS = 4 };

static ALWAYS_INLINE bool text_is_short(size_t size)
{
    return size >= WORD_SIZE && size <= SHORT_TEXT_WORDS * WORD_SIZE;
}

static ALWAYS_INLINE uint64_t short_text_word(const char *data, size_t size, size_t index)
{
    return word_load(data + MIN(index * WORD_SIZE, size - WORD_SIZE));
}

/* False also for some that are ASCII, and need a closer look. */
static ALWAYS_INLINE bool text_is_short_ascii(Text text)
{
    uint64_t bits = 0;
    if (!text_is_short(text.size))
        return text.size == 3 && !((text.data[0] | text.data[1] | text.data[2]) & 0x80);
#pragma GCC unroll 4
    for (size_t i = 0; i < SHORT_TEXT_WORDS; i++)
        bits |= short_text_word(text.data, text.size, i);
    return !(bits & EVERY_BYTE(0x80));
}

static ALWAYS_INLINE bool short_text_equal(Text a, Text b)
{
    if (a.size != b.size || !text_is_short(a.size))
        return text_equal(a, b);
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < SHORT_TEXT_WORDS; i++)
        bits |= short_text_word(a.data, a.size, i) ^ short_text_word(b.data, a.size, i);
    return !bits;
}
