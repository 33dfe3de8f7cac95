/* Combines windows that are all at hand, label by label. Unlike a WindowSum, it keeps nothing for a
 * label, and passes on as they are the cells that only one window has. */
#pragma once

#include "common/summary/model.h"

typedef struct WindowMerger WindowMerger;

WindowMerger *window_merger_new(void);
void window_merger_free(WindowMerger *merger);

/* The result points into the sources and the merger: it lasts while the sources do, until the
 * merger is next used. A source may repeat a cell's label and kind in neighbouring cells. */
Window window_merge(WindowMerger *merger, int64_t start_us, const Window *sources, size_t count);
