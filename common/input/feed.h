/* Feeds libarchive from a Stream. Where that lies in a regular file, libarchive may also skip and
 * seek, and so passes over large members and finds a zip's index. */
#pragma once

#include "common/input/libarchive.h"
#include "common/input/stream.h"

typedef struct {
    Stream *packed;
    bool is_located;
    InputRange range;       /* of `packed`, if it is located */
    uint64_t position;      /* within `packed` */
    uint64_t padding_start; /* after the last byte read that is not zero */
    size_t tail_size;       /* to keep of the bytes read last */
    Buffer tail;
    Buffer block;
    bool has_failed; /* with `failure`, which libarchive cannot carry */
    Error failure;
} Feed;

/* Sets the callbacks of `archive` and opens it; returns libarchive's status. `feed` has only
 * `packed` and `tail_size` set, and must stay in place. */
int input_feed_open(Feed *feed, const Libarchive *library, struct archive *archive);
/* Whether nothing but zeros, with which tar pads its output, follows that position. It reads on,
 * so it is for when libarchive has finished. */
bool input_feed_ends_at(Feed *feed, uint64_t position);
/* Leaves `position` at the end and `tail` with the last bytes. Likewise for when it has finished.
 */
MUST_CHECK bool input_feed_go_to_end(Feed *feed, Error *error);
/* Closes `packed` too. */
void input_feed_close(Feed *feed);
