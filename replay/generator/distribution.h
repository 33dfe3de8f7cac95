/* The distributions of gaps, think times and service times. */
#pragma once

#include "common/options.h"
#include "common/random.h"
#include "common/text.h"

typedef struct Family Family;

/* A distribution with a mean of 1. Zeroed, it is fixed. */
typedef struct {
    const Family *family;
    double parameter;
} Shape;

typedef struct {
    Shape shape;
    int64_t mean_us;
    bool is_given;
} RandomTime;

/* Never negative. */
double shape_draw(Shape shape, Random *random);
/* Up to LONGEST_NS. */
int64_t random_time_draw_ns(const RandomTime *time, Random *random);

/* A plain decimal such as 12 or 0.5, to six places. */
bool decimal_parse(Text text, double *value);

OptionParser option_shape;       /* Shape, from NAME[:PARAMETER] */
OptionParser option_random_time; /* RandomTime, from MEAN or NAME:MEAN[:PARAMETER] */

#define SHAPE_HELP                                                                              \
    "how the gaps vary: fixed (the default), uniform[:SPREAD], exponential, erlang[:SHAPE] or " \
    "normal[:DEVIATION]"
