/* The working memory of measuring, and the home of its results. */
#pragma once

#include "common/summary/cell_sum.h"

typedef struct Meter Meter;

struct Meter {
    BinCounter *counter;
    CellSum sum;
    Arena arena;
    Meter *helpers; /* for other threads; what they measure lasts as long as this meter */
    size_t helper_count;
};

Meter meter_new(void);
/* Lets meter_share use that many threads in all. */
void meter_allow_threads(Meter *meter, size_t threads);
void meter_free(Meter *meter);
/* Empties the sum into a cell in the meter's arena. The label is not copied. */
const Cell *meter_drain(Meter *meter, CellSum *sum, Text label);

typedef void MeterJob(void *context, size_t item, Meter *meter);

/* Does the job for each item, on the helpers too if there are many. What it adds to their sums
 * ends up in the meter's own. */
void meter_share(Meter *meter, size_t count, MeterJob *job, void *context);
