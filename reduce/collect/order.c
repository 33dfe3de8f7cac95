#include "reduce/collect/order.h"

enum { DIGIT_BITS = 9, DIGIT_VALUES = 1 << DIGIT_BITS };

static ALWAYS_INLINE size_t digit_of(Place place, bool by_window, unsigned shift)
{
    return ((by_window ? place.window : place.key) >> shift) % DIGIT_VALUES;
}

/* Digits in which no two differ are passed over. */
static ALWAYS_INLINE void sort_by(PlaceList *places, PlaceList *spare, bool by_window,
                                  uint64_t varying)
{
    while (varying) {
        const unsigned shift = (unsigned)__builtin_ctzll(varying);
        const PlaceList from = *places;
        Place *to = spare->items;
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (size_t i = 0; i < from.count; i++)
            starts[digit_of(from.items[i], by_window, shift) + 1]++;
        for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < from.count; i++)
            to[starts[digit_of(from.items[i], by_window, shift)]++] = from.items[i];
        *places = *spare;
        *spare = from;
        varying &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
    }
}

void places_sort(PlaceList *places, PlaceList *spare)
{
    Place varying = {0};
    for (size_t i = 0; i < places->count; i++) {
        varying.window |= places->items[i].window ^ places->items[0].window;
        varying.key |= places->items[i].key ^ places->items[0].key;
    }
    LIST_RESERVE(spare, places->count);
    spare->count = places->count;
    sort_by(places, spare, false, varying.key >> ORDER_INDEX_BITS << ORDER_INDEX_BITS);
    sort_by(places, spare, true, varying.window);
}
