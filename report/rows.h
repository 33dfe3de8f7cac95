/* From the cells of a window to the rows of a report: one for each label that is kept, and ALL. */
#pragma once

#include "report/row.h"
#include "report/sieve.h"

#define ALL_LABEL "ALL"

typedef struct {
    Sieve *sieve;               /* null keeps every label */
    bool has_only_transactions; /* then ALL takes them, as it has nothing else */
} Grouping;

/* A label's requests and transactions share one cell here. */
typedef struct {
    const Cell **labels; /* in byte order */
    size_t count;
    const Cell *all; /* may have no samples */
} CellSet;

typedef struct {
    const Row *labels; /* in byte order */
    size_t count;
    Row all;
} RowSet;

/* Decides by the window that holds the whole period. */
Grouping grouping_new(Sieve *sieve, const Window *total);

/* The results last as long as the window and the meter's arena. */
CellSet cells_group(Meter *meter, const Grouping *grouping, const Window *window);
RowSet rows_measure(Meter *meter, const Basis *basis, const CellSet *cells, int64_t runtime_us);

/* `count` if there is none. */
size_t cells_place(const CellSet *cells, Text label);
/* Null if there is none. */
const Cell *cells_find(const CellSet *cells, Text label);
const Row *rows_find(const RowSet *rows, Text label);
