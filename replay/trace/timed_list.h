/* Request records by time, in a list that is sorted in batches. */
#pragma once

#include "replay/record.h"

typedef struct {
    int64_t time_ns; /* not negative */
    RequestRecord *record;
} Timed;

typedef LIST(Timed) TimedList;

/* Equals keep their order. `scratch` is only room to work in. */
void timed_sort(Timed *items, size_t count, TimedList *scratch);
/* Moves all of `added` in among the items of `list` from `first` on, and after their equals. Both
 * are sorted. */
void timed_merge(TimedList *list, size_t first, TimedList *added);
