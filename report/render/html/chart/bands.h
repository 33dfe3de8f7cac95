/* Bands of response time along an axis, each as wide as the next. */
#pragma once

#include "report/number.h"
#include "report/spread.h"

enum { RULER_LIMIT = 10 };

/* The edges that get a name. */
typedef struct {
    double places[RULER_LIMIT];
    NumberText names[RULER_LIMIT];
    size_t count;
} Ruler;

/* Picks the roundest edges that keep their distance. */
Ruler ruler_of_bands(const Bands *bands);
/* "20ms to under 25ms" */
Text band_name(Arena *arena, const Bands *bands, size_t band);

/* Of the lower edge of a band, from 0 to 1. */
static inline double band_place(const Bands *bands, size_t band)
{
    return (double)band / (double)bands->count;
}
