/* The top layer, which makes bytes into UTF-8 text without a byte order mark. */
#pragma once

#include "common/input/stream.h"

/* Replaces `*stream` if an encoding is set. The caller closes it even on failure. */
MUST_CHECK bool encoding_open(Stream **stream, Error *error);

/* Stores an encoding's name, if iconv knows it. */
OptionParser option_encoding;
