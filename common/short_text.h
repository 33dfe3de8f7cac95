/* Tests on texts that are mostly as short as a label. Up to 32 bytes, four words that may overlap
 * cover a text of 8 or more, so there is no call and no branch on its size. */
#pragma once

#include "common/text.h"
#include "common/word.h"

enum { SHORT_TEXT_WORDS = 4 };

static ALWAYS_INLINE bool text_is_short(Text text)
{
    return text.size >= WORD_SIZE && text.size <= SHORT_TEXT_WORDS * (size_t)WORD_SIZE;
}

static ALWAYS_INLINE uint64_t short_text_word(Text text, size_t index)
{
    return word_load(text.data + MIN(index * WORD_SIZE, text.size - WORD_SIZE));
}

/* Of a short text, or a response code of three bytes. False for all others. */
static ALWAYS_INLINE bool text_is_short_ascii(Text text)
{
    uint64_t bits = 0;
    if (!text_is_short(text))
        return text.size == 3 && !((text.data[0] | text.data[1] | text.data[2]) & 0x80);
#pragma GCC unroll 4
    for (size_t i = 0; i < SHORT_TEXT_WORDS; i++)
        bits |= short_text_word(text, i);
    return !(bits & EVERY_BYTE(0x80));
}

static ALWAYS_INLINE bool short_text_equal(Text a, Text b)
{
    if (a.size != b.size || !text_is_short(a))
        return text_equal(a, b);
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < SHORT_TEXT_WORDS; i++)
        bits |= short_text_word(a, i) ^ short_text_word(b, i);
    return !bits;
}
