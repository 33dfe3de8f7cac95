#include "common/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    for (size_t needed = 64;;) {
        char *end = buffer_reserve(buffer, needed);
        const size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        const int size = vsnprintf(end, room, format, arguments);
        va_end(arguments);
        if (size < 0)
            memory_exhausted();
        if ((size_t)size < room) {
            buffer->size += (size_t)size;
            return;
        }
        needed = (size_t)size + 1;
    }
}

const char *buffer_string(Buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_drop(Buffer *buffer, size_t size)
{
    buffer->size -= size;
    if (size && buffer->size)
        memmove(buffer->data, buffer->data + size, buffer->size);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
