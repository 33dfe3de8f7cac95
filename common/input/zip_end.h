/* The records that end a zip say where in it they lie. That shows up zips that were joined, as by
 * `cat`, of which libarchive reads only one. */
#pragma once

#include "common/text.h"

/* Room for the records, the longest comment, and the padding of a zip that tar has written. */
#define ZIP_TAIL_SIZE (80 * KIB)

/* From the last bytes of `size` in all. False if they hold no such records. */
bool zip_end_is_misplaced(Text tail, uint64_t size);
