/* A window's record in the making. Each cell is encoded as soon as it is whole, so that thousands
 * of them never lie in memory decoded. */
#pragma once

#include "common/summary/cell_sum.h"
#include "reduce/collect/outcome.h"
#include "reduce/collect/store.h"

/* Zeroed at first, and used again. */
typedef struct {
    int64_t start_us;
    Buffer cells;
    size_t cell_count;
    uint64_t samples;
    bool has_parts; /* of the next cell, in `sum` */
    CellSum sum;
    Arena arena;
    BinCounter *counter; /* which the caller may use between calls */
    StoreScratch scratch;
} WindowDraft;

void draft_begin(WindowDraft *draft, int64_t start_us);
/* Cells come in their order, and the parts of one cell together. */
MUST_CHECK bool draft_add(WindowDraft *draft, Text label, const CellPart *part, bool ends_cell,
                          Error *error);
/* Gives the record to the store. */
MUST_CHECK bool draft_finish(WindowDraft *draft, const Times *start_delay, WindowStore *store,
                             Error *error);
void draft_free(WindowDraft *draft);
