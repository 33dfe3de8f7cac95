#include "reduce/collect/order.h"

#include <string.h>

enum { FEW_PLACES = 8, WIDEST_DIGIT_BITS = 16 };

static void sort_few(Place *places, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Place moving = places[i];
        size_t at = i;
        for (; at && places[at - 1].key > moving.key; at--)
            places[at] = places[at - 1];
        places[at] = moving;
    }
}

static void sort_by_digit(PlaceList *places, Sorter *sorter, uint32_t least, unsigned shift,
                          unsigned bits)
{
    const uint32_t mask = (UINT32_C(1) << bits) - 1;
    const PlaceList from = *places;
    Place *to = sorter->spare.items;
    LIST_RESERVE(&sorter->starts, (size_t)mask + 1);
    uint32_t *starts = memset(sorter->starts.items, 0, ((size_t)mask + 1) * sizeof *starts);
    for (size_t i = 0; i < from.count; i++)
        starts[(from.items[i].key - least) >> shift & mask]++;
    for (uint32_t digit = 0, start = 0; digit <= mask; digit++) {
        const uint32_t count = starts[digit];
        starts[digit] = start;
        start += count;
    }
    for (size_t i = 0; i < from.count; i++)
        to[starts[(from.items[i].key - least) >> shift & mask]++] = from.items[i];
    *places = sorter->spare;
    sorter->spare = from;
}

static unsigned bit_width(uint64_t number)
{
    return 64 - (unsigned)__builtin_clzll(number | 1);
}

void places_sort(PlaceList *places, Sorter *sorter)
{
    if (places->count <= FEW_PLACES) {
        sort_few(places->items, places->count);
        return;
    }
    uint32_t least = UINT32_MAX, greatest = 0;
    for (size_t i = 0; i < places->count; i++) {
        least = MIN(least, places->items[i].key);
        greatest = MAX(greatest, places->items[i].key);
    }
    /* A digit may have a few times more values than there are places. One pass is then usual. */
    const unsigned key_bits = bit_width(greatest - least);
    const unsigned widest_bits = MIN(bit_width(places->count) + 2, WIDEST_DIGIT_BITS);
    const unsigned passes = (key_bits + widest_bits - 1) / widest_bits;
    const unsigned bits = (key_bits + passes - 1) / passes;
    places_reset(&sorter->spare, places->count);
    for (unsigned shift = 0; least < greatest && shift < key_bits; shift += bits)
        sort_by_digit(places, sorter, least, shift, bits);
}

void sorter_free(Sorter *sorter)
{
    free(sorter->spare.items);
    free(sorter->starts.items);
}
