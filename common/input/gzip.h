/* The layer that inflates gzip of any number of members, straight into the reader's buffer. */
#pragma once

#include "common/input/stream.h"

Stream *gzip_open(Stream *packed);
