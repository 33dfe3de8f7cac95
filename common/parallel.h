/* Independent tasks on several cores. */
#pragma once

#include "common/error.h"

/* The cores that this process may run on. */
size_t parallel_core_count(void);

/* `thread` is below the number of threads, and no two tasks run with the same one at once. */
typedef bool ParallelTask(void *context, size_t index, size_t thread, Error *error);

/* Starts the tasks in order, on the calling thread and as many others as can be had, up to
 * `threads` in all. After a failure no more are started, and the error is that of the first task
 * in order that failed, as it would be on one thread. */
MUST_CHECK bool parallel_run(size_t task_count, size_t threads, ParallelTask *task, void *context,
                             Error *error);

/* Takes the items from `first` up to `end`. */
typedef void ParallelSlice(void *context, size_t first, size_t end, size_t thread);

/* The same for `count` small items that cannot fail, in slices of `slice_size`. */
void parallel_for(size_t count, size_t slice_size, size_t threads, ParallelSlice *slice,
                  void *context);
