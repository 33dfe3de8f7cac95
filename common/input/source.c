/* Peels the containers off a file, and hands out what is inside as Inputs. */
#include "common/input/container.h"
#include "common/input/encoding.h"
#include "common/input/file_stream.h"
#include "common/input/gzip.h"

/* Of archives within archives, and of compression upon compression. */
enum { NESTING_LIMIT = 4 };

struct Input {
    Stream *stream;
};

struct Source {
    StreamOrigin origin;
    Stream *file; /* until the first call of source_next */
    Unpacker *archives[NESTING_LIMIT];
    size_t archive_count;
    Input input;
};

bool source_open(Source **source, const InputFile *file, const InputSettings *settings,
                 Error *error)
{
    *source = NEW(Source);
    (*source)->origin.settings = settings;
    if (file_stream_open(&(*source)->file, file, &(*source)->origin, error))
        return true;
    free(*source);
    *source = NULL;
    return false;
}

static bool refuse_nesting(const Stream *stream, const char *what, Error *error)
{
    return error_set(error, "%s: %s more than %d deep; unpacking it first gets past the limit%s",
                     stream->name, what, NESTING_LIMIT, stream_skip_hint(stream));
}

/* A slow pipe is not waited for once it has shown a line of text. Every magic but tar's lies in the
 * first few bytes, and a tar begins with a name that is padded with NULs. */
static bool peek_head(Stream *stream, Text *head, Error *error)
{
    enum { MAGIC_SIZE = 16 };
    for (size_t least = MAGIC_SIZE;; least = head->size + 1) {
        if (!stream_peek(stream, least, CONTAINER_HEAD_SIZE, head, error))
            return false;
        if (head->size < least || head->size >= CONTAINER_HEAD_SIZE ||
            (memchr(head->data, '\n', head->size) && !memchr(head->data, 0, head->size)))
            return true;
    }
}

/* Adds layers to `*stream` until it yields an archive, or plain bytes (a null `*container`). */
static bool decompress(Stream **stream, const Container **container, Error *error)
{
    for (size_t depth = 0;; depth++) {
        Text head;
        if (!peek_head(*stream, &head, error))
            return false;
        *container = container_identify(head);
        if (!*container || (*container)->kind == CONTAINER_ARCHIVE)
            return true;
        if (depth == NESTING_LIMIT)
            return refuse_nesting(*stream, "it is compressed", error);
        if ((*container)->kind == CONTAINER_GZIP)
            *stream = gzip_open(*stream);
        else if (!unpacker_decompress(stream, (*container)->packing, error))
            return false;
    }
}

/* Sets `*stream` to the file itself, to the next member, or to null after the last. */
static bool next_stream(Source *source, Stream **stream, Error *error)
{
    *stream = source->file;
    source->file = NULL;
    while (!*stream && source->archive_count > 0) {
        if (!unpacker_next(source->archives[source->archive_count - 1], stream, error))
            return false;
        if (!*stream)
            unpacker_close(source->archives[--source->archive_count]);
    }
    return true;
}

static bool enter_archive(Source *source, Packing packing, Error *error)
{
    Stream *packed = source->input.stream;
    if (source->archive_count == NESTING_LIMIT)
        return refuse_nesting(packed, "archives are nested", error);
    source->input.stream = NULL;
    return unpacker_open(&source->archives[source->archive_count++], packed, packing, error);
}

bool source_next(Source *source, Input **input, Error *error)
{
    Stream **stream = &source->input.stream;
    *input = NULL;
    stream_close(*stream);
    while (next_stream(source, stream, error)) {
        const Container *container;
        if (!*stream)
            return true;
        if (!decompress(stream, &container, error))
            return false;
        if (!container) {
            *input = &source->input;
            return encoding_open(stream, error);
        }
        if (!enter_archive(source, container->packing, error))
            return false;
    }
    return false;
}

bool source_is_archive(const Source *source)
{
    return source->archive_count > 0;
}

bool source_was_salvaged(const Source *source)
{
    return source->origin.was_salvaged;
}

uint64_t source_position(const Source *source)
{
    return source->origin.file_position;
}

void source_close(Source *source)
{
    if (!source)
        return;
    stream_close(source->input.stream);
    while (source->archive_count > 0)
        unpacker_close(source->archives[--source->archive_count]);
    stream_close(source->file);
    free(source);
}

const char *input_name(const Input *input)
{
    return input->stream->name;
}

bool input_is_member(const Input *input)
{
    return input->stream->is_member;
}

bool input_is_piped(const Input *input)
{
    return input->stream->origin->is_piped;
}

bool input_peek(Input *input, size_t size, Text *head, Error *error)
{
    if (!stream_peek(input->stream, size, size, head, error))
        return false;
    *head = text_head(*head, size);
    return true;
}

bool input_read(Input *input, char *buffer, size_t capacity, size_t *size, Error *error)
{
    return stream_read(input->stream, buffer, capacity, size, error);
}

bool input_await(Input *input, size_t wanted, int patience_ms, size_t *ready, Error *error)
{
    return stream_await(input->stream, wanted, patience_ms, ready, error);
}

bool input_range(const Input *input, InputRange *range)
{
    if (!stream_locate(input->stream, range))
        return false;
    range->start += stream_position(input->stream);
    return true;
}
