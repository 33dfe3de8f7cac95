#include "common/summary/unpacker.h"

/* What the type bytes from 0xc0 to 0xdf announce. The others carry their length themselves. */
enum { FIRST_TYPE = 0xc0, NEVER_USED = 0xc1, LAST_TYPE = 0xdf };

typedef struct {
    uint8_t length_size;     /* bytes of the length that follows */
    uint8_t fixed_size;      /* bytes that follow besides */
    uint8_t values_per_item; /* 0 if the length counts bytes */
} Prefix;

static const Prefix prefixes[LAST_TYPE - FIRST_TYPE + 1] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, unused, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};

bool value_walk_on(ValueWalk *state, Text bytes)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    ValueWalk walk = *state;
    for (; walk.values && walk.size < bytes.size; walk.values--) {
        const uint8_t type = data[walk.size];
        if (type < 0x80 || type > LAST_TYPE) {
            walk.size++;
        } else if (type < 0xa0) {
            walk.size++;
            walk.values += (type & 0x0fU) << (type < 0x90);
        } else if (type < FIRST_TYPE) {
            walk.size += 1 + (type & 0x1fU);
        } else {
            const Prefix prefix = prefixes[type - FIRST_TYPE];
            if (type == NEVER_USED)
                return false;
            if (walk.size + prefix.length_size >= bytes.size)
                break;
            uint64_t length = 0;
            for (size_t i = 1; i <= prefix.length_size; i++)
                length = length << 8 | data[walk.size + i];
            walk.size +=
                1U + prefix.length_size + prefix.fixed_size + (prefix.values_per_item ? 0 : length);
            walk.values = add_saturating(walk.values, length * prefix.values_per_item);
        }
    }
    *state = walk;
    return true;
}
