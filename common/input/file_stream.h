/* The lowest layer: a regular file, read up to the size that it had when opened, or a pipe. */
#pragma once

#include "common/input/stream.h"

MUST_CHECK bool file_stream_open(Stream **stream, const InputFile *file, StreamOrigin *origin,
                                 Error *error);
