/* The lowest layer: a regular file, read up to the size that it had when opened, or a pipe. */
#pragma once

#include "common/input/stream.h"

MUST_CHECK bool file_stream_open(Stream **stream, const InputFile *file, StreamOrigin *origin,
                                 Error *error);
/* A stretch of the file that `whole` lies in, and which must outlive it. */
Stream *file_stream_part(const Stream *whole, InputRange range);
