#include "common/arena.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/memory.h"

#define SMALLEST_BLOCK (4 * KIB)
#define LARGEST_BLOCK (256 * KIB)

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    char bytes[];
};

static ArenaBlock *pop(ArenaBlock **list)
{
    ArenaBlock *block = *list;
    *list = block->next;
    return block;
}

static void push(ArenaBlock **list, ArenaBlock *block)
{
    block->next = *list;
    *list = block;
}

void arena_add_block(Arena *arena, size_t size)
{
    while (arena->spare && arena->spare->size < size)
        free(pop(&arena->spare));
    ArenaBlock *block = arena->spare ? pop(&arena->spare) : NULL;
    if (!block) {
        size = MAX(size, MIN(MAX(arena->used, SMALLEST_BLOCK), LARGEST_BLOCK));
        block = memory_resize(NULL, 1, sizeof *block + size);
        block->size = size;
    }
    push(&arena->blocks, block);
    arena->next = block->bytes;
    arena->room = block->size;
}

Text arena_copy(Arena *arena, Text text)
{
    char *copy = arena_take(arena, text.size);
    if (text.size)
        memcpy(copy, text.data, text.size);
    return (Text){copy, text.size};
}

Text arena_printf(Arena *arena, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0)
        memory_exhausted();
    const Text copy = arena_copy(arena, (Text){text, (size_t)size + 1});
    free(text);
    return text_head(copy, (size_t)size);
}

void arena_reset(Arena *arena)
{
    while (arena->blocks)
        push(&arena->spare, pop(&arena->blocks));
    *arena = (Arena){.spare = arena->spare};
}

void arena_free(Arena *arena)
{
    arena_reset(arena);
    while (arena->spare)
        free(pop(&arena->spare));
}
