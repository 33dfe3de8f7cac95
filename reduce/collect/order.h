/* Puts things in the order of a summary: by window, then by cell. With thousands of labels,
 * comparing would cost more than parsing, so this is a radix sort. */
#pragma once

#include "common/memory.h"

enum { ORDER_INDEX_BITS = 24 };

typedef struct {
    uint64_t window; /* any number that rises with its start */
    uint64_t key; /* the rank of the cell, above ORDER_INDEX_BITS that say what this stands for */
} Place;

typedef LIST(Place) PlaceList;

static inline size_t place_index(Place place)
{
    return place.key & ((UINT64_C(1) << ORDER_INDEX_BITS) - 1);
}

static inline bool places_are_alike(Place a, Place b)
{
    return a.window == b.window && (a.key ^ b.key) >> ORDER_INDEX_BITS == 0;
}

/* `spare` is working memory. */
void places_sort(PlaceList *places, PlaceList *spare);
