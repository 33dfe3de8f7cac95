/* Finds each row's route by its raw texts, from what the careful path decided for earlier rows.
 *
 * One look-up of all the texts together is the quickest while few combinations occur. Otherwise the
 * label is looked up apart from the rest, and each half need be learnt only once. */
#pragma once

#include "common/csv/simd.h"
#include "reduce/collect/count.h"
#include "reduce/csv/table.h"

enum { BATCH_ROWS = CSV_KEY_ROW_LIMIT };

/* One thread's, for one input. */
typedef struct {
    Collector *collector;
    const Table *table;
    KeyCache cache;
    uint64_t generation; /* the collector's, when the cache was last emptied */
    bool takes_labels_apart, has_many_routes;
    size_t early_rows_left; /* that take labels apart, to reuse those of earlier inputs */
    size_t batch_rows;      /* the most that the next batch should have */
    Route *cached;          /* what the cache had for the row of router_find_again */
    Arena label_keys;       /* of one batch */
    Buffer unquoted_thread, unquoted_host, unquoted_label;

    uint8_t unset[BATCH_ROWS]; /* from the caller: a VALUE_BIT for each number that a row lacks */
    void *routes[BATCH_ROWS];  /* a Route for each row, or null */
    Route joined[BATCH_ROWS];  /* room for those that are put together from two halves */
} Router;

/* The router must be zeroed. */
void router_open(Router *router, Collector *collector, const Table *table);
/* Once the table is filled in, and whenever it changes. */
void router_forget(Router *router);
/* Between batches, after the collector has been tidied. */
void router_tidy(Router *router);
void router_close(Router *router);

/* Fills in `routes` for a batch, once the caller has filled in `unset`. */
void router_find(Router *router, CsvRows rows);
/* For one row of that batch, since rows before it may have taught its route. */
void router_find_again(Router *router, CsvRows rows, size_t row);
/* Takes in the route that the careful path gave that row. */
void router_learn(Router *router, const Route *route);
