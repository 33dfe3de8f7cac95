/* How far a figure could be from its true value by the luck of sampling alone. */
#pragma once

#include "report/row.h"

/* A 95% confidence interval. An end that the samples are too few to fix is infinite. */
typedef struct {
    double low, high;
} Confidence;

/* Percentiles by order statistics, means by the normal law, counts and rates by Poisson's, and
 * shares by Wilson's interval. Other figures are taken as they are. The figure must be known. */
Confidence noise_confidence(Meter *meter, const Basis *basis, const Cell *cell, int64_t runtime_us,
                            Figure figure);

/* The ranks of `count` sorted samples between which the true percentile lies, each end wrong at
 * most once in forty. A low of 0 or a high of `count` + 1 says that no sample will do. */
typedef struct {
    uint64_t low, high;
} RankRange;

RankRange noise_ranks(Percentile percentile, uint64_t count);
