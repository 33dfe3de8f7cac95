/* Users' text in XML and HTML. */
#pragma once

#include "common/buffer.h"

/* Fit for content and for quoted attributes. Control characters show as in a terminal. */
void markup_append(Buffer *out, Text text);
