/* Two threads take turns to decode a few windows, and each works on those that it decoded. Handing
 * cells from one core to another can cost more than adding them up. */
#pragma once

#include "common/summary/reader.h"

enum { SHARING_THREADS = 2 };

typedef struct {
    void (*in_order)(void *context, const Window *window);
    /* After that, side by side. `thread` is below SHARING_THREADS. */
    void (*in_any_order)(void *context, const Window *window, size_t thread);
    void *context;
} WindowSharer;

/* Reads from past the header to past the trailer. */
MUST_CHECK bool window_share(SummaryReader *reader, const WindowSharer *sharer, Error *error);
