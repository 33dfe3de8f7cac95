/* Text as it stands inside a JSON string. */
#pragma once

#include "common/buffer.h"

/* Without the quotes. An invalid byte becomes U+FFFD, and what JSON allows but a terminal would
 * obey is escaped too. */
void json_append_characters(Buffer *out, Text text);
