/* The table of loaders, and what several of them need. */
#include "replay/loader/loader.h"

#include <inttypes.h>
#include <sys/resource.h>

/* For channels, the resolver and the like. */
enum { OTHER_FILES = 32 };

static const LoaderKind *const loaders[] = {
    &sleep_loader, &null_loader, &busy_loader, &http_loader, &file_loader, &exec_loader,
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

bool loader_make_room_for_files(const LoaderSetup *setup, uint32_t files_per_slot, Error *error)
{
    /* A little more for each slot: libcurl keeps some for every multi handle. */
    const uint64_t needed =
        (uint64_t)setup->slot_count * files_per_slot + setup->slot_count / 8 + OTHER_FILES;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return error_errno(error, "cannot read the limit on open files");
    limit.rlim_cur = limit.rlim_max;
    return (needed <= limit.rlim_max && setrlimit(RLIMIT_NOFILE, &limit) == 0) ||
           error_set(error,
                     "%" PRIu32 " slots need %" PRIu64
                     " open files, and the limit is %ju; lower -c, "
                     "or raise ulimit -Hn",
                     setup->slot_count, needed, (uintmax_t)limit.rlim_max);
}
