/* Shared libraries that are loaded when they are first needed, so that runs without them do not
 * pay for them. */
#pragma once

#include "common/error.h"

typedef struct {
    const char *symbol;
    void *pointer; /* the address of the function pointer to fill */
} LibraryFunction;

typedef struct {
    const char *file;
    const LibraryFunction *functions;
    size_t function_count;
    bool is_loaded;
} Library;

/* From any thread, and any number of times. The library stays loaded. */
MUST_CHECK bool library_load(Library *library, Error *error);
