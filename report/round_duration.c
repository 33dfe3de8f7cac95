#include "report/round_duration.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE };

static const int32_t lengths_ms[] = {
    1,           2,        5,          10,         20,          50,          100,
    200,         500,      SECOND,     2 * SECOND, 5 * SECOND,  10 * SECOND, 15 * SECOND,
    30 * SECOND, MINUTE,   2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
    HOUR,        2 * HOUR, 3 * HOUR,   6 * HOUR,   12 * HOUR,   24 * HOUR,
};

int64_t round_duration_above(int64_t duration_us)
{
    int64_t length_us = US_PER_MS;
    for (size_t i = 1; length_us <= duration_us; i++)
        length_us = i < COUNT_OF(lengths_ms) ? lengths_ms[i] * US_PER_MS : 2 * length_us;
    return length_us;
}

int64_t round_duration_within(int64_t duration_us)
{
    int64_t length_us = US_PER_MS;
    while (round_duration_above(length_us) <= duration_us)
        length_us = round_duration_above(length_us);
    return length_us;
}
