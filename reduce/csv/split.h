/* Cuts text into rows, without counting any. The work can therefore be done on a guess at where a
 * row starts, and thrown away if the guess was wrong. */
#pragma once

#include "common/csv/scan.h"
#include "reduce/csv/table.h"

typedef struct {
    size_t offset, size;
    size_t lines;
    size_t table;  /* that applies, as an index */
    size_t rows;   /* of a regular run; 0 for one row that is left to csv_take_row */
    size_t starts; /* the index of a run's first */
} Piece;

/* Zeroed at first, and used again. Blank rows and headers are pieces too. */
typedef struct {
    Text text;
    LIST(Piece) pieces;
    LIST(uint16_t) starts;
    LIST(Table) tables;       /* the last applies after the last piece */
    size_t size;              /* that the pieces cover; the rest is an unfinished row */
    bool is_too_long;         /* that row is past the limit */
    bool has_other_line_ends; /* that row is a header, and the rows under it end in another way */
} Split;

/* `text` must be padded, and must stay in place while the pieces are used. */
void split_text(Split *split, const ReduceSettings *settings, const Table *table, Text text,
                bool is_last);
void split_free(Split *split);

/* A header is a piece that the next table follows. */
static inline bool piece_is_header(const Split *split, size_t index)
{
    const size_t next = index + 1 < split->pieces.count ? split->pieces.items[index + 1].table
                                                        : split->tables.count - 1;
    return next != split->pieces.items[index].table;
}
