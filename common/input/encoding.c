#include "common/input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>

#define BLOCK_SIZE (64 * KIB)
enum { LONGEST_CHARACTER = 16, UTF16_EVIDENCE_SIZE = 16 };

typedef struct {
    Stream stream;
    iconv_t converter;
    Text converted; /* within `block`, not yet delivered */
    char block[BLOCK_SIZE];
} EncodedStream;

static bool open_converter(iconv_t *converter, const char *encoding, Error *error)
{
    *converter = iconv_open("UTF-8", encoding);
    /* A converter that cannot be loaded is reported like one that does not exist. */
    return (intptr_t)*converter != -1 ||
           error_usage(error,
                       "unknown encoding '%s', or no memory to load it; 'iconv -l' lists them",
                       encoding);
}

bool option_encoding(const Option *option, const char *value, void *field, Error *error)
{
    iconv_t converter;
    if (!*value)
        return error_usage(error, "expected a name such as UTF-16 or windows-1252");
    if (!open_converter(&converter, value, error))
        return false;
    iconv_close(converter);
    return option_string(option, value, field, error);
}

static bool convert_block(EncodedStream *encoded, Error *error)
{
    Stream *stream = &encoded->stream;
    Text bytes;
    if (!stream_peek(stream->inner, LONGEST_CHARACTER, BLOCK_SIZE, &bytes, error))
        return false;
    char *from = (char *)bytes.data, *to = encoded->block;
    size_t left = bytes.size, room = sizeof encoded->block;
    /* Without input, iconv gives up a letter that it held back for a possible accent. */
    const bool has_stopped =
        iconv(encoded->converter, bytes.size ? &from : NULL, &left, &to, &room) == (size_t)-1;
    stream_take(stream->inner, bytes.size - left);
    encoded->converted = (Text){encoded->block, sizeof encoded->block - room};
    stream->has_ended = bytes.size == 0 && encoded->converted.size == 0;
    if (!has_stopped || left < bytes.size)
        return true;
    if (errno == EINVAL)
        return stream_damaged(stream, "it ends inside a character", error);
    return error_set(error, "%s: byte %" PRIu64 " is not %s text; --encoding names the encoding%s",
                     stream->name, stream_position(stream->inner) + 1,
                     stream->origin->settings->encoding, stream_skip_hint(stream));
}

static bool produce(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    EncodedStream *encoded = (EncodedStream *)stream;
    if (encoded->converted.size == 0)
        return convert_block(encoded, error);
    *size = MIN(capacity, encoded->converted.size);
    memcpy(buffer, encoded->converted.data, *size);
    encoded->converted = text_after(encoded->converted, *size);
    return true;
}

static void release(Stream *stream)
{
    iconv_close(((EncodedStream *)stream)->converter);
}

static bool add_conversion(Stream **stream, const char *encoding, Error *error)
{
    static const StreamOps ops = {.produce = produce, .release = release};
    iconv_t converter;
    if (!open_converter(&converter, encoding, error))
        return error_prefix(error, "%s: ", (*stream)->name);
    EncodedStream *encoded = NEW(EncodedStream);
    encoded->stream = stream_over(*stream, &ops);
    encoded->converter = converter;
    *stream = &encoded->stream;
    return true;
}

/* Whether every other byte is zero, from `first_zero` on, and the rest are ASCII text. */
static bool is_spaced_ascii(Text head, size_t first_zero)
{
    for (size_t i = 0; i < UTF16_EVIDENCE_SIZE; i++) {
        if (i == head.size)
            return false;
        const uint8_t byte = (uint8_t)head.data[i];
        if (i % 2 == first_zero ? byte != 0 : byte < '\t' || byte > '~')
            return false;
    }
    return true;
}

/* The value for --encoding that a file obviously needs, or null. It serves only the message. */
static const char *wide_encoding(Text head)
{
    if (text_starts_with(head, TEXT("\xff\xfe\0\0")) ||
        text_starts_with(head, TEXT("\0\0\xfe\xff")))
        return "UTF-32";
    if (text_starts_with(head, TEXT("\xff\xfe")) || text_starts_with(head, TEXT("\xfe\xff")))
        return "UTF-16";
    return is_spaced_ascii(head, 1) ? "UTF-16LE" : is_spaced_ascii(head, 0) ? "UTF-16BE" : NULL;
}

bool encoding_open(Stream **stream, Error *error)
{
    const Text mark = TEXT("\xef\xbb\xbf");
    const char *encoding = (*stream)->origin->settings->encoding;
    Text head;
    if ((encoding && !add_conversion(stream, encoding, error)) ||
        !stream_peek(*stream, UTF16_EVIDENCE_SIZE, 0, &head, error))
        return false;
    if (text_starts_with(head, mark))
        stream_take(*stream, mark.size);
    const char *needed = wide_encoding(head);
    return !needed || error_set(error, "%s: this is %s text; --encoding %s reads it%s",
                                (*stream)->name, needed, needed, stream_skip_hint(*stream));
}
