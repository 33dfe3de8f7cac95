/* Tells containers by their first bytes. */
#pragma once

#include "common/input/unpacker.h"

enum { CONTAINER_HEAD_SIZE = 512 };

typedef enum {
    CONTAINER_GZIP,
    CONTAINER_COMPRESSED, /* one stream, through libarchive */
    CONTAINER_ARCHIVE,
} ContainerKind;

typedef struct {
    bool (*matches)(Text head);
    ContainerKind kind;
    Packing packing; /* unless it is gzip */
} Container;

/* Null for plain bytes. `head` has CONTAINER_HEAD_SIZE bytes, or the whole file. */
const Container *container_identify(Text head);
