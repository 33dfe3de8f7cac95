/* Sorts rows and tallies into windows and cells. With thousands of labels, comparing would cost
 * more than parsing, so this is a radix sort. */
#pragma once

#include "common/memory.h"

typedef struct {
    uint32_t key;
    uint32_t index; /* of what it stands for */
} Place;

typedef LIST(Place) PlaceList;

/* Working memory; zeroed at first. */
typedef struct {
    PlaceList spare;
    LIST(uint32_t) starts;
} Sorter;

/* By key. The list may get other memory. */
void places_sort(PlaceList *places, Sorter *sorter);
void sorter_free(Sorter *sorter);

/* Makes the list that long, for the caller to fill in. */
static inline Place *places_reset(PlaceList *places, size_t count)
{
    LIST_RESERVE(places, count);
    places->count = count;
    return places->items;
}

/* Past those from `first` on that have its key. */
static inline const Place *places_run_end(const Place *first, const Place *end)
{
    const Place *next = first + 1;
    while (next < end && next->key == first->key)
        next++;
    return next;
}

/* Windows that are 2^32 apart share a key, so a run of one key may hold several. */
static inline uint32_t window_sort_key(int64_t instant_us, int64_t interval_us)
{
    return (uint32_t)((uint64_t)(instant_us + interval_us) / (uint64_t)interval_us);
}
