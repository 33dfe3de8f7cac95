/* What libarchive unpacks, drawn from a Stream: the members of tar and zip, and the contents of
 * zstd, xz and bzip2. It never runs another program. */
#pragma once

#include "common/input/stream.h"

typedef enum {
    PACKING_ZSTD,
    PACKING_XZ,
    PACKING_BZIP2,
    PACKING_TAR,
    PACKING_ZIP,
} Packing;

typedef struct Unpacker Unpacker;

/* Replaces `*stream` with a layer that decompresses it. The caller closes it even on failure. */
MUST_CHECK bool unpacker_decompress(Stream **stream, Packing packing, Error *error);

/* Takes over `packed`, of which nothing may have been taken. Close it even on failure. */
MUST_CHECK bool unpacker_open(Unpacker **unpacker, Stream *packed, Packing packing, Error *error);
/* The next regular member that is not to be skipped, or null. Close it before the next call. */
MUST_CHECK bool unpacker_next(Unpacker *unpacker, Stream **member, Error *error);
void unpacker_close(Unpacker *unpacker);
