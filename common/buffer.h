/* Bytes that grow. A zeroed Buffer is empty; set `size` to 0 to use it again. */
#pragma once

#include "common/memory.h"
#include "common/text.h"

typedef struct {
    char *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Room for `extra` more bytes, at the pointer returned. The caller adds what it used to `size`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra)
{
    if (UNLIKELY(buffer->capacity - buffer->size < extra || !buffer->data))
        buffer->data = memory_grow(buffer->data, &buffer->capacity, buffer->size + extra, 1);
    return buffer->data + buffer->size;
}

static inline void buffer_append(Buffer *buffer, Text text)
{
    if (text.size)
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

static inline void buffer_append_byte(Buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->data, buffer->size};
}

void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* The contents with a NUL after them, valid until the buffer changes. */
const char *buffer_string(Buffer *buffer);
/* Removes the first `size` bytes. */
void buffer_drop(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);
