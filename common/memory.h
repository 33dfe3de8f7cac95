/* Allocation that does not fail. Running out of memory is the one error that does not travel back
 * to main: it prints a message and exits 1. Release with free(). */
#pragma once

#include <stdlib.h>

#include "common/base.h"

#define NEVER_NULL __attribute__((returns_nonnull))

_Noreturn void memory_exhausted(void);
/* Between these, another thread's exit for lack of memory waits. The caller must not allocate. */
void memory_hold_exit(void);
void memory_release_exit(void);

/* Zeroed room for `count` items. */
void *memory_new(size_t count, size_t item_size) NEVER_NULL;
/* As realloc; new room is not zeroed. */
void *memory_resize(void *items, size_t count, size_t item_size) NEVER_NULL;
char *memory_copy_string(const char *string) NEVER_NULL;
char *memory_printf(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

/* Grows an array to hold at least `needed` items, by doubling. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) NEVER_NULL;

#define NEW(Type) ((Type *)memory_new(1, sizeof(Type)))

/* A growing array, zero when empty: `typedef LIST(Worker) WorkerList;`. Free `items`. */
#define LIST(Type)       \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define LIST_RESERVE(list, needed)                                                        \
    ((needed) > (list)->capacity || !(list)->items                                        \
         ? (void)((list)->items = memory_grow((list)->items, &(list)->capacity, (needed), \
                                              sizeof(__typeof__(*(list)->items))))        \
         : (void)0)

#define LIST_PUSH(list, ...) \
    (LIST_RESERVE(list, (list)->count + 1), (void)((list)->items[(list)->count++] = (__VA_ARGS__)))

/* qsort, which must not be given the null pointer of an empty list. */
#define LIST_SORT(list, compare)                                                              \
    ((list)->count > 1                                                                        \
         ? qsort((list)->items, (list)->count, sizeof(__typeof__(*(list)->items)), (compare)) \
         : (void)0)
