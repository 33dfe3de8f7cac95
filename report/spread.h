/* The shape of a distribution, for drawing: bands of time, and the percentile curve. */
#pragma once

#include "report/row.h"

enum { BAND_LIMIT = 64 };

/* Band i holds the times from edges_us[i] up to but not including edges_us[i + 1]. */
typedef struct {
    uint64_t edges_us[BAND_LIMIT + 1];
    size_t count;
} Bands;

/* At most `limit` bands (20 or more) with round edges that hold the whole distribution: equal ones
 * for a narrow range, else growing ones. None for an empty distribution. */
Bands bands_for(Distribution distribution, size_t limit);
/* Fills in `counts`, one for each band. Times beyond the bands go to the nearest. */
void bands_count(const Bands *bands, Distribution distribution, uint64_t *counts);

typedef struct {
    double fraction; /* of the samples, from 0 to 1 */
    double value_ms; /* the nearest-rank percentile there */
    uint64_t count;  /* of the samples up to and with that value */
} CurvePoint;

/* Free `items`. */
typedef LIST(CurvePoint) Curve;

/* From 0 to 1, with `steps` points for each halving of the distance to 1, as far as the samples
 * reach. Empty if the percentiles are not known. */
Curve curve_measure(Meter *meter, const Basis *basis, const Cell *cell, unsigned steps);
