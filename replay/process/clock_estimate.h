/* How far another host's clock is ahead of ours, from pings. A zeroed estimate has no samples. */
#pragma once

#include "replay/clock.h"

typedef struct {
    int64_t offset_ns;
    int64_t round_trip_ns, taken_ns; /* of the sample that gave it */
    uint32_t sample_count;
} ClockEstimate;

/* The far clock read `far_ns` at some time between `sent_ns` and `received_ns`. */
static inline void clock_estimate_add(ClockEstimate *estimate, int64_t sent_ns, int64_t far_ns,
                                      int64_t received_ns)
{
    /* A sample is off by at most half its round trip, and then by the drift of the two clocks,
     * taken as 100 ppm. The one with the smaller bound stands. */
    const int64_t round_trip_ns = received_ns - sent_ns;
    const int64_t drift_ns = (received_ns - estimate->taken_ns) / 10000;
    if (estimate->sample_count++ && round_trip_ns / 2 > estimate->round_trip_ns / 2 + drift_ns)
        return;
    estimate->offset_ns = far_ns - (sent_ns + round_trip_ns / 2);
    estimate->round_trip_ns = round_trip_ns;
    estimate->taken_ns = received_ns;
}
