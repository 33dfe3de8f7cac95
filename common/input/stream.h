/* The layers behind an Input. Each Stream yields bytes and may draw them from another one: a file,
 * under gzip, under a tar member, under iconv. This adds the looking ahead that all of them need.
 */
#pragma once

#include "common/buffer.h"
#include "common/input/input.h"

typedef struct Stream Stream;

typedef struct {
    /* Adds up to `capacity` bytes, and their number to `*size`; at the end it sets `has_ended`. */
    bool (*produce)(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error);
    /* Optional: where all of the stream's bytes lie in a regular file, if they do. */
    bool (*locate)(const Stream *stream, InputRange *range);
    /* Optional: whether `produce` has something to say, within `patience_ms`. */
    bool (*await)(const Stream *stream, int patience_ms);
    /* Optional: frees what the layer holds beyond its own struct. */
    void (*release)(Stream *stream);
} StreamOps;

/* What all streams out of one file share. */
typedef struct {
    const InputSettings *settings;
    uint64_t file_position;
    bool is_piped;
    bool was_salvaged;
} StreamOrigin;

/* The first member of a layer's own struct, which comes from malloc. */
struct Stream {
    const StreamOps *ops;
    StreamOrigin *origin;
    const char *name;
    Stream *inner; /* closed with this one; may be null */
    Buffer ahead;  /* produced early; what precedes `ahead_taken` is spent */
    size_t ahead_taken;
    uint64_t produced;
    bool is_member;
    bool has_ended;
    bool was_cut; /* salvage ended it, and has said so */
};

/* A layer that owns `inner` and bears its name. */
Stream stream_over(Stream *inner, const StreamOps *ops);
void stream_close(Stream *stream);

/* Shows at least `least` bytes unless the stream ends first. If it has to produce any, it asks for
 * enough to show `wanted`. Valid until the next peek or read. */
MUST_CHECK bool stream_peek(Stream *stream, size_t least, size_t wanted, Text *bytes, Error *error);
/* As input_await. */
MUST_CHECK bool stream_await(Stream *stream, size_t wanted, int patience_ms, size_t *ready,
                             Error *error);
/* Takes bytes that the last peek showed. */
void stream_take(Stream *stream, size_t size);
/* As input_read. */
MUST_CHECK bool stream_read(Stream *stream, char *buffer, size_t capacity, size_t *size,
                            Error *error);

/* The number of bytes taken so far. */
uint64_t stream_position(const Stream *stream);
/* As the `locate` of its layer. */
bool stream_locate(const Stream *stream, InputRange *range);

/* Ends a stream at damage. That is an error, or with salvage a warning and true. */
MUST_CHECK bool stream_damaged(Stream *stream, const char *cause, Error *error);
/* What to append to a message's way out: the mention of --skip, for a member. */
const char *stream_skip_hint(const Stream *stream);
