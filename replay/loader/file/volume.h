/* The file or block device that the file loader works on, and the guards against writing to one
 * that is in use. */
#pragma once

#include "common/error.h"

typedef struct {
    int fd;
    bool is_device;
    uint64_t size;
    uint32_t direct_alignment; /* what O_DIRECT needs of offsets and lengths */
} Volume;

/* Fails if the volume is in use: mounted, held by the kernel or another program, or behind a loop
 * device. Nothing can mount a device while `*claim` is open; for a file, that is -1. */
MUST_CHECK bool volume_claim(const char *path, int *claim, Error *error);
/* `flags` are those of open(2). Nothing is ever created. */
MUST_CHECK bool volume_open(Volume *volume, const char *path, int flags, Error *error);
/* Leaves the cause of a failure in errno. */
MUST_CHECK bool volume_trim(const Volume *volume, uint64_t offset, uint64_t length);
