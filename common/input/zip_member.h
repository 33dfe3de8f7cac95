/* The layer that inflates a member of a zip straight from the file. libarchive finds the member,
 * but would inflate it with zlib, at a third of the speed. */
#pragma once

#include "common/input/stream.h"

/* `zip` lies in `range`, and the member's data begins at the file's offset `start`. Null if the
 * member is not plainly deflated, which leaves it to libarchive. */
Stream *zip_member_open(Stream *zip, InputRange range, uint64_t start);
