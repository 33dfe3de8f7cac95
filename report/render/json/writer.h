/* Writes JSON as it goes, since the rows of all windows would not fit in memory as a tree. */
#pragma once

#include <stdio.h>

#include "report/intervals.h"
#include "report/number.h"

typedef struct {
    FILE *out;
    Buffer page;
    unsigned depth;
    unsigned inline_from; /* the depth from which everything stays on one line; 0 for none */
    bool has_items;       /* in the innermost container */
    bool has_key;         /* json_key has begun the next item */
} Json;

typedef enum { JSON_LINES, JSON_INLINE } JsonFlow;

/* Begins an item of an object with a key that may be users' text. */
void json_key(Json *json, Text key);

/* A `key` is plain ASCII. It is null in an array, at the top, and after json_key. */
void json_open(Json *json, const char *key, char bracket, JsonFlow flow);
/* Closing the outermost container flushes and frees all. */
void json_close(Json *json, char bracket);
void json_text(Json *json, const char *key, Text text);
/* An empty value is null. */
void json_raw(Json *json, const char *key, Text value);
void json_number(Json *json, const char *key, NumberText number);
void json_value(Json *json, const char *key, double value, Unit unit);
/* "start_ts" and "end_ts" */
void json_span(Json *json, Span span);
void json_count(Json *json, const char *key, uint64_t count);
void json_bool(Json *json, const char *key, bool value);

/* Fills the open container with the items of intervals_write. Their formatter takes its Json from
 * json_for_item, and then gives the page back. */
MUST_CHECK bool json_write_intervals(Json *json, const Report *report, const IntervalPlan *plan,
                                     Error *error);
Json json_for_item(const Json *container, const Interval *interval, const Buffer *page);

/* Figures with their keys, prepared once for many rows. Zeroed when empty. */
typedef struct {
    Figure figure;
    char lead[34];
    size_t size;
} JsonColumn;

typedef struct {
    JsonColumn items[FIGURE_PERCENTILE + PERCENTILE_COUNT_LIMIT];
    size_t count;
} JsonColumns;

void json_add_column(JsonColumns *columns, Figure figure, const char *key);
/* Into an object that is JSON_INLINE. */
void json_figures(Json *json, const JsonColumns *columns, const Row *row, const Basis *basis);

/* "http_code_distribution": {"200": 30} */
void json_codes(Json *json, const Cell *cell);
/* The key of a label in an object that also has a total under `total_key`, unless that is null. */
void json_label_key(Json *json, Text label, const char *total_key);
/* For formats that have no other place for them: only what is amiss. */
void json_losses(Json *json, uint64_t skipped_rows, bool is_incomplete);
