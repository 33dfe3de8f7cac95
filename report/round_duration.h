/* The lengths of time that people pick for windows and axes: 1ms, 2ms, 5ms ... 15s, 30s, 1m ... */
#pragma once

#include "common/base.h"

/* The shortest that is longer than `duration_us`. */
int64_t round_duration_above(int64_t duration_us);
/* The longest that is no longer than `duration_us`, or else 1 ms. */
int64_t round_duration_within(int64_t duration_us);
