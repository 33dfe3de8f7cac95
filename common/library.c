#include "common/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

/* The dynamic linker sets no errno, and has only words for the cause. */
static bool explain(const Library *library, const char *cause, Error *error)
{
    const char *way_out = strstr(cause, "No such file") ? "; install it"
                          : strstr(cause, "map ")       ? "; memory may be short (see ulimit -v)"
                                                        : "";
    return error_set(error, "cannot load %s (%s)%s", library->file, cause, way_out);
}

static bool load(const Library *library, Error *error)
{
    void *handle = dlopen(library->file, RTLD_LAZY);
    for (size_t i = 0; i < library->function_count; i++) {
        void *function = handle ? dlsym(handle, library->functions[i].symbol) : NULL;
        if (!function)
            return explain(library, dlerror(), error);
        memcpy(library->functions[i].pointer, (const void *)&function, sizeof function);
    }
    return true;
}

bool library_load(Library *library, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const bool is_loaded = library->is_loaded = library->is_loaded || load(library, error);
    pthread_mutex_unlock(&lock);
    return is_loaded;
}
