/* From values to places between 0 and 1, with round ticks. */
#pragma once

#include "common/base.h"

enum { SCALE_TICK_LIMIT = 8 };

typedef struct {
    double low, high;
    bool is_logarithmic;
    double ticks[SCALE_TICK_LIMIT]; /* ascending */
    size_t tick_count;
} Scale;

/* From 0 to at least `highest`, in steps of at least `least_step`, which is 0 or 1. */
Scale scale_linear(double highest, double least_step);
/* Both must be above 0. */
Scale scale_logarithmic(double lowest, double highest);
/* Values beyond the scale go to its ends. */
double scale_place(const Scale *scale, double value);
