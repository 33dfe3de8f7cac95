/* The table of loaders. */
#include "replay/loader/loader.h"

static const LoaderKind *const loaders[] = {
    &sleep_loader,
    &null_loader,
};

const Variant *loader_variant(size_t index)
{
    return index < COUNT_OF(loaders) ? &loaders[index]->variant : NULL;
}

const LoaderKind *loader_for_target(const char *target)
{
    for (size_t i = 0; i < COUNT_OF(loaders); i++) {
        if (loaders[i]->claims && loaders[i]->claims(target))
            return loaders[i];
    }
    return NULL;
}
