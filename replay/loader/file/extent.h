/* Where on the target a recorded block request lands. */
#pragma once

#include "common/base.h"

typedef struct {
    uint64_t offset, length;
} Extent;

typedef struct {
    uint64_t size;      /* of the target */
    uint64_t alignment; /* from 1 to `size` */
    bool wraps;
} Geometry;

/* Rounds the offset down and the length up to the alignment. With `wraps`, the offset is taken
 * modulo the size, and then moved back until the extent fits. False if it does not fit. */
static inline bool extent_place(Extent *extent, const Geometry *geometry)
{
    const uint64_t alignment = geometry->alignment;
    const uint64_t size = geometry->size - geometry->size % alignment;
    if (extent->length > size)
        return false;
    extent->length = (extent->length + alignment - 1) / alignment * alignment;
    extent->offset -= extent->offset % alignment;
    if (geometry->wraps)
        extent->offset = MIN(extent->offset % size, size - extent->length);
    return extent->offset <= size - extent->length;
}
