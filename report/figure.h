/* The figures that a row can have: their names, their units, and which way is better. */
#pragma once

#include "common/text.h"

/* In millionths of a percent, so that ranks are found in integer arithmetic. */
typedef uint32_t Percentile;
#define PERCENT(whole) ((Percentile)(whole)*1000000U)

enum { PERCENTILE_COUNT_LIMIT = 32 };

typedef struct {
    Percentile items[PERCENTILE_COUNT_LIMIT];
    size_t count;
} PercentileList;

#define USUAL_PERCENTILES \
    ((PercentileList){{PERCENT(50), PERCENT(75), PERCENT(95), PERCENT(99)}, 4})

typedef enum {
    FIGURE_REQUESTS,
    FIGURE_ERRORS,
    FIGURE_TPS,
    FIGURE_ERROR_PERCENT,
    FIGURE_MEAN,
    FIGURE_MIN,
    FIGURE_MAX,
    FIGURE_STDDEV,
    FIGURE_RECEIVED_KB_S,
    FIGURE_SENT_KB_S,
    FIGURE_APDEX,
    FIGURE_LATENCY, /* the means of the Latency and Connect columns */
    FIGURE_CONNECT,
    FIGURE_PERCENTILE, /* last: a row holds these apart */
} FigureKind;

typedef struct {
    FigureKind kind;
    Percentile percentile; /* of a FIGURE_PERCENTILE */
} Figure;

typedef enum {
    UNIT_COUNT,
    UNIT_RATE, /* a second */
    UNIT_PERCENT,
    UNIT_MS,      /* a time that some sample had */
    UNIT_MEAN_MS, /* a time that was worked out from many */
    UNIT_SCORE,   /* from 0 to 1 */
} Unit;

typedef struct {
    char text[24];
} FigureName;

Unit figure_unit(Figure figure);
bool figure_is_time(Figure figure);
bool figure_is_better_high(Figure figure);
/* A column's title and key: "tps", "median", "99.9th". */
FigureName figure_name(Figure figure);
/* Takes those names in any letter case, and "p99.9". */
bool figure_parse(Text name, Figure *figure);
/* "requests, errors, tps, ...", for messages. */
const char *figure_names(void);

/* "99.9" */
FigureName percentile_format(Percentile percentile);
/* Above 0 and at most 100, with at most six decimals. */
bool percentile_parse(Text text, Percentile *percentile);
/* Appends it unless it is there. False if the list is full. */
bool percentile_list_add(PercentileList *list, Percentile percentile);
/* The lowest, the highest and some between, if there are more than `limit`, which is at least 2.
 * Ascending. */
PercentileList percentile_list_pick(PercentileList all, size_t limit);
