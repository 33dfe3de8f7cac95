#include "replay/trace/timed_list.h"

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

static size_t digit_of(Timed item, int64_t least_ns, unsigned shift)
{
    return (size_t)((item.time_ns - least_ns) >> shift) % DIGIT_VALUES;
}

static void sort_by_digit(const Timed *from, Timed *to, size_t count, int64_t least_ns,
                          unsigned shift)
{
    size_t places[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        places[digit_of(from[i], least_ns, shift)]++;
    for (size_t digit = 0, place = 0; digit < DIGIT_VALUES; digit++) {
        const size_t size = places[digit];
        places[digit] = place;
        place += size;
    }
    for (size_t i = 0; i < count; i++)
        to[places[digit_of(from[i], least_ns, shift)]++] = from[i];
}

/* By radix, on only those bits in which the times differ. */
void timed_sort(Timed *items, size_t count, TimedList *scratch)
{
    int64_t least_ns = NEVER;
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++)
        least_ns = MIN(least_ns, items[i].time_ns);
    for (size_t i = 0; i < count; i++)
        varying |= (uint64_t)(items[i].time_ns - least_ns);
    if (!varying)
        return;
    LIST_RESERVE(scratch, count);
    Timed *from = items, *to = scratch->items;
    for (unsigned shift = (unsigned)__builtin_ctzll(varying); shift < 64 && varying >> shift;
         shift += DIGIT_BITS) {
        sort_by_digit(from, to, count, least_ns, shift);
        Timed *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

/* From the back, so that what precedes the earliest addition stays where it is. */
void timed_merge(TimedList *list, size_t first, TimedList *added)
{
    if (!added->count)
        return;
    LIST_RESERVE(list, list->count + added->count);
    Timed *items = list->items;
    size_t old = list->count;
    list->count += added->count;
    for (size_t left = added->count; left; left--) {
        const Timed next = added->items[left - 1];
        for (; old > first && items[old - 1].time_ns > next.time_ns; old--)
            items[old - 1 + left] = items[old - 1];
        items[old - 1 + left] = next;
    }
    added->count = 0;
}
