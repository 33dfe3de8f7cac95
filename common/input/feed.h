/* Feeds libarchive from a Stream. Where that lies in a regular file, libarchive may also skip and
 * seek, and so passes over large members and finds a zip's index. */
#pragma once

#include "common/input/libarchive.h"
#include "common/input/stream.h"

typedef struct {
    Stream *packed;
    bool is_located;
    InputRange range;  /* of `packed`, if it is located */
    uint64_t position; /* within that range */
    Buffer block;
    bool has_failed; /* with `failure`, which libarchive cannot carry */
    Error failure;
} Feed;

/* Sets the callbacks of `archive` and opens it; returns libarchive's status. `feed` has only
 * `packed` set, and must stay in place. */
int input_feed_open(Feed *feed, const Libarchive *library, struct archive *archive);
/* Closes `packed` too. */
void input_feed_close(Feed *feed);
