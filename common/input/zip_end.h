/* The records that end a zip say where in it they lie. That shows up zips that were joined, as by
 * `cat`, of which libarchive reads only one. */
#pragma once

#include "common/base.h"

enum { ZIP_END_SIZE = 42 };

/* From the last bytes of `size` in all. False if they are no such records, as after a comment. */
bool zip_end_is_misplaced(const char end[ZIP_END_SIZE], uint64_t size);
