/* The file loader: reads, writes, trims and syncs at offsets of one file or block device. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/uio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/random.h"
#include "replay/loader/file/extent.h"
#include "replay/loader/file/volume.h"
#include "replay/loader/loader.h"

/* A longer request takes several calls, so that no trace sizes a buffer beyond this. */
#define LONGEST_CALL (8 * MIB)
/* Of buffers, for O_DIRECT; also the length of a read that no trace describes. */
#define PAGE (4 * KIB)
/* Copying more would delay the next request by more than waking a thread does. */
#define LONGEST_AT_ONCE (64 * KIB)
enum { PAUSE_AFTER_MISS = 64 };

typedef struct {
    bool is_direct, wraps;
    uint64_t alignment;
} FileSettings;

typedef struct {
    char *buffer; /* for reads */
    size_t buffer_size;
    Random random;
} FileSlot;

typedef struct {
    const LoaderSetup *setup;
    Volume volume;
    Geometry geometry;
    char *noise; /* LONGEST_CALL bytes to write from, which a disk cannot compress */
    FileSlot *slots;
    uint32_t pause; /* reads to pass on before the page cache is tried again */
} FileLoader;

#define FIELD(name) .offset = offsetof(FileSettings, name)

static const Option options[] = {
    {"direct", 0, NULL, "bypass the page cache", option_flag, FIELD(is_direct)},
    {"wrap", 0, NULL, "fold offsets beyond the target's end back into it", option_flag,
     FIELD(wraps)},
    {"align", 0, "SIZE",
     "round offsets down and lengths up to this (default none, or what --direct needs)",
     option_bytes, FIELD(alignment), .min = 1, .max = (int64_t)LONGEST_CALL},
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

static void *new_pages(size_t size)
{
    void *pages;
    if (posix_memalign(&pages, PAGE, size) != 0)
        memory_exhausted();
    return pages;
}

static char *new_noise(Random *random)
{
    uint64_t *words = new_pages(LONGEST_CALL);
    for (size_t i = 0; i < LONGEST_CALL / sizeof *words; i++)
        words[i] = random_next(random);
    return (char *)words;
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
    loader.noise = setup->allows_writes ? new_noise(&seeds) : NULL;
    loader.slots = memory_new(setup->slot_count, sizeof(FileSlot));
    for (uint32_t i = 0; i < setup->slot_count; i++)
        loader.slots[i].random.state = random_next(&seeds);
    *state = memcpy(NEW(FileLoader), &loader, sizeof loader);
    return true;
}

static char *buffer_of(FileSlot *slot, size_t size)
{
    if (slot->buffer_size < size) {
        free(slot->buffer);
        slot->buffer = new_pages(size);
        slot->buffer_size = size;
    }
    return slot->buffer;
}

static bool read_piece(const FileLoader *loader, FileSlot *slot, size_t size, off_t offset)
{
    const ssize_t count = file_read(loader->volume.fd, buffer_of(slot, size), size, offset);
    if (count >= 0 && (size_t)count < size)
        errno = ENODATA; /* the file has shrunk */
    return (size_t)count == size;
}

static bool write_piece(const FileLoader *loader, FileSlot *slot, size_t size, off_t offset)
{
    const size_t start = PAGE * random_below(&slot->random, (LONGEST_CALL - size) / PAGE + 1);
    return file_write(loader->volume.fd, (Text){loader->noise + start, size}, offset);
}

/* Leaves the cause of a failure in errno. */
static bool perform(const FileLoader *loader, Job *job, Extent extent)
{
    const Operation operation = job->request.operation;
    if (operation == OPERATION_SYNC)
        return fsync(loader->volume.fd) == 0;
    if (operation == OPERATION_DATASYNC)
        return fdatasync(loader->volume.fd) == 0;
    if (operation == OPERATION_TRIM)
        return !extent.length || volume_trim(&loader->volume, extent.offset, extent.length);
    const bool writes = operation == OPERATION_WRITE;
    uint64_t *done = writes ? &job->result.sent_bytes : &job->result.received_bytes;
    for (size_t size; (size = MIN(extent.length - *done, LONGEST_CALL)); *done += size) {
        if (!(writes ? write_piece : read_piece)(loader, &loader->slots[job->slot], size,
                                                 (off_t)(extent.offset + *done)))
            return false;
    }
    return true;
}

static Extent random_block(const FileLoader *loader, FileSlot *slot)
{
    const Geometry *geometry = &loader->geometry;
    const uint64_t length =
        PAGE % geometry->alignment || PAGE > geometry->size ? geometry->alignment : PAGE;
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
    else if (!perform(loader, job, extent))
        fail_with(job, errno);
    else if (clock_now_ns() - job->start_ns > loader->setup->timeout_us * NS_PER_US)
        job_fail(job, "timeout", TEXT("it took longer than --timeout"));
}

/* A short read from the page cache. A miss starts the I/O, which `run` then waits for. */
static bool run_at_once(void *state, Job *job)
{
    FileLoader *loader = state;
    const FileSettings *settings = loader->setup->settings;
    Extent extent;
    if (settings->is_direct || job->request.operation != OPERATION_READ ||
        choose_extent(loader, job, &extent) || extent.length > LONGEST_AT_ONCE)
        return false;
    if (loader->pause) {
        loader->pause--;
        return false;
    }
    const struct iovec buffer = {buffer_of(&loader->slots[job->slot], extent.length),
                                 extent.length};
    const ssize_t count = preadv2(loader->volume.fd, &buffer, 1, (off_t)extent.offset, RWF_NOWAIT);
    if (count != (ssize_t)extent.length) {
        loader->pause = PAUSE_AFTER_MISS;
        return false;
    }
    job->result.received_bytes = extent.length;
    return true;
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
