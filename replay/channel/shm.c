/* The shm channel: rings in shared memory that has no name. The death of the other process shows
 * on the control channel. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "replay/channel/ring.h"

enum { MEMORY, NEAR_BELL, FAR_BELL };

#define MAPPED_SIZE (2 * sizeof(Ring))

static void close_shm(void *state)
{
    RingSide *side = state;
    ring_hang_up(side);
    munmap(MIN(side->in, side->out), MAPPED_SIZE);
    close(side->bell);
    close(side->other_bell);
    free(side);
}

/* Leaves the far end's descriptors as they are. */
static bool open_side(const FarEnd *far, bool is_near, Channel *channel, Error *error)
{
    static const Transport transport = {
        .read = ring_read, .write = ring_write, .watch = ring_watch, .close = close_shm};
    Ring *rings =
        mmap(NULL, MAPPED_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, far->descriptors[MEMORY], 0);
    if (rings == MAP_FAILED)
        return error_errno(error, "cannot map shared memory");
    RingSide *side = NEW(RingSide);
    *side = (RingSide){
        .in = &rings[is_near],
        .out = &rings[!is_near],
        .bell = fcntl(far->descriptors[is_near ? NEAR_BELL : FAR_BELL], F_DUPFD_CLOEXEC, 0),
        .other_bell = fcntl(far->descriptors[is_near ? FAR_BELL : NEAR_BELL], F_DUPFD_CLOEXEC, 0),
    };
    *channel = (Channel){.transport = &transport, .state = side};
    if (side->bell >= 0 && side->other_bell >= 0)
        return true;
    error_errno(error, "cannot copy an event descriptor");
    channel_close(channel);
    return false;
}

static bool open_descriptors(FarEnd *far, Error *error)
{
    const int memory = memfd_create("ts-replay", MFD_CLOEXEC);
    if (memory >= 0)
        far->descriptors[far->descriptor_count++] = memory;
    if (memory < 0 || ftruncate(memory, MAPPED_SIZE) != 0)
        return error_errno(error, "cannot make shared memory");
    for (; far->descriptor_count <= FAR_BELL; far->descriptor_count++) {
        if (!bell_open(&far->descriptors[far->descriptor_count], error))
            return false;
    }
    return true;
}

static bool create(const void *settings, uint32_t index, Channel *near, FarEnd *far, Error *error)
{
    if (open_descriptors(far, error) && open_side(far, true, near, error))
        return true;
    far_end_close(far);
    return false;
}

static bool join(const FarEnd *far, Channel *channel, Error *error)
{
    FarEnd inherited = *far;
    const bool is_open = open_side(far, false, channel, error);
    far_end_close(&inherited);
    return is_open;
}

const ChannelKind shm_channel = {.variant = {.name = "shm"}, .create = create, .join = join};
