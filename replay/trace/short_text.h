/* Searches in the texts of a request, which are too short to be worth a call of the C library. */
#pragma once

#include "common/text.h"
#include "common/word.h"

/* The index of the first `byte`, or the size. */
static ALWAYS_INLINE size_t short_text_find(Text text, char byte)
{
    size_t at = 0;
    for (; at + WORD_SIZE <= text.size; at += WORD_SIZE) {
        const uint64_t found = word_equal(word_load(text.data + at), byte);
        if (found)
            return at + word_first(found);
    }
    while (at < text.size && text.data[at] != byte)
        at++;
    return at;
}

typedef uint8_t ByteVector __attribute__((vector_size(16)));
typedef uint64_t WordVector __attribute__((vector_size(16)));

static ALWAYS_INLINE WordVector short_text_odd_bytes(ByteVector bytes, uint8_t least, char banned)
{
    return (WordVector)((bytes - least > (uint8_t)('~' - least)) | (bytes == (uint8_t)banned));
}

/* Whether it is all ASCII from `least` to the tilde, and without `banned`. */
static ALWAYS_INLINE bool short_text_is_plain(Text text, uint8_t least, char banned)
{
    WordVector odd = {0};
    ByteVector bytes;
    if (text.size >= sizeof bytes) {
        for (size_t at = 0; at < text.size - sizeof bytes; at += sizeof bytes) {
            memcpy(&bytes, text.data + at, sizeof bytes);
            odd |= short_text_odd_bytes(bytes, least, banned);
        }
        memcpy(&bytes, text.data + text.size - sizeof bytes, sizeof bytes);
    } else if (text.size >= WORD_SIZE) {
        bytes = (ByteVector)(WordVector){word_load(text.data),
                                         word_load(text.data + text.size - WORD_SIZE)};
    } else {
        uint64_t word = EVERY_BYTE('a');
        for (size_t i = 0; i < text.size; i++)
            word = word << 8 | (uint8_t)text.data[i];
        bytes = (ByteVector)(WordVector){word, word};
    }
    odd |= short_text_odd_bytes(bytes, least, banned);
    return !(odd[0] | odd[1]);
}
