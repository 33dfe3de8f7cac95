/* Many small allocations that end together. A zeroed Arena is empty. */
#pragma once

#include "common/text.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks; /* in use, newest first */
    ArenaBlock *spare;
    char *next;
    size_t room;
    size_t used; /* bytes handed out since the last reset */
} Arena;

void arena_add_block(Arena *arena, size_t size);

/* Not zeroed; aligned to 8 bytes. */
static inline void *arena_take(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (UNLIKELY(size >= arena->room))
        arena_add_block(arena, size);
    void *taken = arena->next;
    arena->next += size;
    arena->room -= size;
    arena->used += size;
    return taken;
}

Text arena_copy(Arena *arena, Text text);
/* A NUL follows the text. */
Text arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
/* Ends every allocation but keeps the memory for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
