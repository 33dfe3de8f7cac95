#include "common/input/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* The name of every release since 3.1. */
#define LIBRARY_FILE "libarchive.so.13"

static Libarchive loaded;
static char failure[256];

static void load(void)
{
    static const struct {
        const char *symbol;
        void *pointer;
    } functions[] = {
#define X(name) {"archive_" #name, (void *)&loaded.name},
        LIBARCHIVE_FUNCTIONS(X)
#undef X
    };
    void *handle = dlopen(LIBRARY_FILE, RTLD_LAZY);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = handle ? dlsym(handle, functions[i].symbol) : NULL;
        if (!function) {
            snprintf(failure, sizeof failure, "%s", dlerror());
            return;
        }
        memcpy(functions[i].pointer, (const void *)&function, sizeof function);
    }
}

bool libarchive_load(const Libarchive **library, Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    *library = &loaded;
    return !failure[0] || error_set(error, "cannot load libarchive (%s); install it", failure);
}
