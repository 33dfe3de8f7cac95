#include "common/input/libarchive.h"

#include "common/library.h"

bool libarchive_load(const Libarchive **library, Error *error)
{
    static Libarchive loaded;
    static const LibraryFunction functions[] = {
#define X(name) {"archive_" #name, (void *)&loaded.name},
        LIBARCHIVE_FUNCTIONS(X)
#undef X
    };
    /* The name of every release since 3.1. */
    static Library file = {"libarchive.so.13", functions, COUNT_OF(functions), false};
    *library = &loaded;
    return library_load(&file, error);
}
