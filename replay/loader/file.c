/* The file loader: reads, writes, trims and syncs at offsets of one file or block device. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "replay/loader/file/io.h"

/* The length of a read that no trace describes. */
#define USUAL_BLOCK (4 * KIB)
/* Copying more would delay the next request by more than waking a thread does. */
#define LONGEST_AT_ONCE (64 * KIB)

typedef struct {
    bool is_direct, wraps;
    uint64_t alignment;
} FileSettings;

typedef struct {
    const LoaderSetup *setup;
    Volume volume;
    Geometry geometry;
    char *noise; /* null unless writes are allowed */
    IoSlot *slots;
} FileLoader;

#define FIELD(name) .offset = offsetof(FileSettings, name)

static const Option options[] = {
    {"direct", 0, NULL, "bypass the page cache", option_flag, FIELD(is_direct)},
    {"wrap", 0, NULL, "fold offsets beyond the target's end back into it", option_flag,
     FIELD(wraps)},
    {"align", 0, "SIZE",
     "round offsets down and lengths up to this (default none, or what --direct needs)",
     option_bytes, FIELD(alignment), .min = 1, .max = (int64_t)IO_LONGEST_CALL},
    {0},
};

static bool claims(const char *target)
{
    return !strstr(target, "://");
}

static bool reserve(const char *target, bool allows_writes, int *claim, Error *error)
{
    return !allows_writes || volume_claim(target, claim, error);
}

static bool choose_geometry(Geometry *geometry, const Volume *volume, const LoaderSetup *setup,
                            Error *error)
{
    const FileSettings *settings = setup->settings;
    const uint64_t needed = settings->is_direct ? volume->direct_alignment : 1;
    *geometry = (Geometry){.size = volume->size,
                           .alignment = settings->alignment ? settings->alignment : needed,
                           .wraps = settings->wraps};
    if (geometry->alignment % needed)
        return error_usage(error, "--align must be a multiple of %" PRIu64 " for --direct on %s",
                           needed, setup->target);
    return geometry->alignment <= geometry->size ||
           error_set(error, "%s is smaller than one aligned block (%" PRIu64 " bytes)",
                     setup->target, geometry->alignment);
}

static bool open_file(const LoaderSetup *setup, void **state, Error *error)
{
    const FileSettings *settings = setup->settings;
    const int flags =
        (setup->allows_writes ? O_RDWR : O_RDONLY) | (settings->is_direct ? O_DIRECT : 0);
    FileLoader loader = {.setup = setup};
    if (!volume_open(&loader.volume, setup->target, flags, error))
        return false;
    if (!choose_geometry(&loader.geometry, &loader.volume, setup, error)) {
        close(loader.volume.fd);
        return false;
    }
    Random seeds = {setup->seed};
    loader.noise = setup->allows_writes ? io_new_noise(&seeds) : NULL;
    loader.slots = memory_new(setup->slot_count, sizeof(IoSlot));
    for (uint32_t i = 0; i < setup->slot_count; i++)
        loader.slots[i].random.state = random_next(&seeds);
    *state = memcpy(NEW(FileLoader), &loader, sizeof loader);
    return true;
}

static Extent random_block(const FileLoader *loader, IoSlot *slot)
{
    const Geometry *geometry = &loader->geometry;
    const uint64_t length = USUAL_BLOCK % geometry->alignment || USUAL_BLOCK > geometry->size
                                ? geometry->alignment
                                : USUAL_BLOCK;
    return (Extent){length * random_below(&slot->random, geometry->size / length), length};
}

/* Null, or else why the request cannot be made. */
static const char *choose_extent(const FileLoader *loader, const Job *job, Extent *extent)
{
    const Request *request = &job->request;
    *extent = (Extent){request->offset, request->length};
    if (request->operation == OPERATION_SYNC || request->operation == OPERATION_DATASYNC)
        return NULL;
    if (request->operation == OPERATION_NONE) {
        if (request->path.size || request->method.size)
            return "it is no block request; give an http:// URL as the --target";
        if (!extent->length)
            *extent = random_block(loader, &loader->slots[job->slot]);
    }
    if (extent_place(extent, &loader->geometry))
        return NULL;
    return loader->geometry.wraps ? "it is longer than the whole target"
                                  : "it reaches beyond the end of the target; see --wrap";
}

static void fail_with(Job *job, int cause)
{
    const char *name = strerrorname_np(cause);
    buffer_append(&job->scratch, text_of(strerror(cause)));
    job_fail(job, name ? name : "failed", buffer_text(&job->scratch));
}

static void run(void *state, Job *job)
{
    const FileLoader *loader = state;
    Extent extent;
    const char *refusal = choose_extent(loader, job, &extent);
    if (refusal)
        job_fail(job, "unsent", text_of(refusal));
    else if (!io_perform(&loader->volume, &loader->slots[job->slot], loader->noise, job, extent))
        fail_with(job, errno);
    else if (clock_now_ns() - job->start_ns > loader->setup->timeout_us * NS_PER_US)
        job_fail(job, "timeout", TEXT("it took longer than --timeout"));
}

static bool run_at_once(void *state, Job *job)
{
    const FileLoader *loader = state;
    const FileSettings *settings = loader->setup->settings;
    Extent extent;
    return !settings->is_direct && job->request.operation == OPERATION_READ &&
           !choose_extent(loader, job, &extent) && extent.length <= LONGEST_AT_ONCE &&
           io_read_cached(&loader->volume, &loader->slots[job->slot], job, extent);
}

static void close_file(void *state)
{
    FileLoader *loader = state;
    for (uint32_t i = 0; i < loader->setup->slot_count; i++)
        free(loader->slots[i].buffer);
    close(loader->volume.fd);
    free(loader->slots);
    free(loader->noise);
    free(loader);
}

const LoaderKind file_loader = {
    .variant = {.name = "file", .options = options, .settings_size = sizeof(FileSettings)},
    .has_effects = true,
    .claims = claims,
    .reserve = reserve,
    .open = open_file,
    .run = run,
    .run_at_once = run_at_once,
    .close = close_file,
};
