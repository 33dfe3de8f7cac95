/* Cuts a file into its msgpack values without unpacking them. msgpack-c allocates for whatever
 * length an array claims, so it is only ever given a value whose bytes are all there. */
#pragma once

#include "common/buffer.h"
#include "common/file.h"

typedef struct {
    int fd;
    off_t offset; /* of the next read, or FILE_STREAM */
    Buffer bytes;
    size_t taken;
    uint64_t position; /* bytes handed out */
} RecordStream;

typedef enum {
    RECORD_READ,
    RECORD_CUT_OFF, /* the file ends before the value does, or where it would begin */
    RECORD_INVALID,
    RECORD_READ_FAILED, /* see errno */
} RecordStatus;

/* Shows the next value. Like all bytes that are shown, it is valid until the next peek. */
RecordStatus record_stream_peek_record(RecordStream *stream, Text *record);
/* Shows at least `size` coming bytes, unless the file ends first. False with errno. */
bool record_stream_peek(RecordStream *stream, size_t size, Text *head);

/* The coming bytes that have been read already. */
Text record_stream_held(const RecordStream *stream);
/* Takes a value off them. */
Text record_stream_take(RecordStream *stream, size_t size);
/* Keeps the records that were handed out valid in `keeper`, and takes its old memory in return. */
void record_stream_hand_over(RecordStream *stream, Buffer *keeper);
/* Frees a large buffer, if what it holds can be read again. */
void record_stream_rest(RecordStream *stream);
