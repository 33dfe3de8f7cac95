#include "common/memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/error.h"

static pthread_mutex_t exit_lock = PTHREAD_MUTEX_INITIALIZER;

void memory_hold_exit(void)
{
    pthread_mutex_lock(&exit_lock);
}

void memory_release_exit(void)
{
    pthread_mutex_unlock(&exit_lock);
}

void memory_exhausted(void)
{
    memory_hold_exit();
    fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
    _exit(STATUS_FAILED);
}

static void *checked(void *memory)
{
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_new(size_t count, size_t item_size)
{
    return checked(calloc(MAX(count, 1), MAX(item_size, 1)));
}

void *memory_resize(void *items, size_t count, size_t item_size)
{
    return checked(reallocarray(items, MAX(count, 1), MAX(item_size, 1)));
}

char *memory_copy_string(const char *string)
{
    return checked(strdup(string));
}

char *memory_printf(const char *format, ...)
{
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&string, format, arguments);
    va_end(arguments);
    return checked(size < 0 ? NULL : string);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    *capacity = MAX(MAX(needed, 4), 2 * *capacity);
    return memory_resize(items, *capacity, item_size);
}
