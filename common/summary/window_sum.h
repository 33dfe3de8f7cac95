/* Adds up any number of windows that come one after another, label by label, in memory that
 * follows their distinct labels and values. */
#pragma once

#include "common/summary/model.h"

typedef struct WindowSum WindowSum;

WindowSum *window_sum_new(void);
/* Lets it drain thousands of labels on several cores. Before it is first drained. */
void window_sum_allow_threads(WindowSum *sum, size_t threads);
void window_sum_free(WindowSum *sum);

/* Copies what it keeps. */
void window_sum_add(WindowSum *sum, const Window *window);
/* How many cells a drain would give. */
size_t window_sum_cell_count(const WindowSum *sum);
/* How many labels it keeps memory for: all that it was ever given. */
size_t window_sum_label_count(const WindowSum *sum);
/* Returns what was added, perhaps no cells, and empties the sum. Valid until it is next drained. */
Window window_sum_drain(WindowSum *sum, int64_t start_us);
