#include "reduce/collect/draft.h"

#include "common/summary/window_codec.h"

void draft_begin(WindowDraft *draft, int64_t start_us)
{
    if (!draft->counter)
        draft->counter = bin_counter_new();
    draft->start_us = start_us;
    draft->cells.size = draft->cell_count = 0;
    draft->samples = 0;
}

/* Field by field, since zeroing a whole cell first takes as long again. */
static void describe_part(const CellPart *part, KeyCount keys[2], Cell *cell)
{
    const Outcome *outcome = part->outcome;
    const uint64_t count = part->times.count;
    keys[0] = (KeyCount){outcome->code, .count = count};
    keys[1] = (KeyCount){outcome->code, outcome->message, count};
    cell->span = part->span;
    cell->succeeded = cell->failed = (Times){0};
    *(outcome->has_failed ? &cell->failed : &cell->succeeded) = part->times;
    cell->codes = (KeyCounts){&keys[0], .count = 1};
    cell->failures = (KeyCounts){&keys[1], .count = outcome->has_failed};
#pragma GCC unroll 4
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        cell->totals[kind] =
            (Total){part->totals[kind], outcome->totals & VALUE_BIT(kind) ? count : 0};
}

bool draft_add(WindowDraft *draft, Text label, const CellPart *part, bool ends_cell, Error *error)
{
    KeyCount keys[2];
    Cell cell;
    describe_part(part, keys, &cell);
    draft->samples = add_saturating(draft->samples, part->times.count);
    if (draft->has_parts || !ends_cell) {
        cell_sum_add(&draft->sum, &cell, draft->counter);
        draft->has_parts = !ends_cell;
        if (!ends_cell)
            return true;
        arena_reset(&draft->arena);
        cell = cell_sum_result(&draft->sum, draft->counter, &draft->arena);
        cell_sum_clear(&draft->sum);
    }
    cell.label = label;
    cell.is_transaction = part->outcome->is_transaction;
    draft->cell_count++;
    return cell_encode(&cell, draft->start_us, &draft->cells, error);
}

bool draft_finish(WindowDraft *draft, const Times *start_delay, WindowStore *store, Error *error)
{
    const Window window = {draft->start_us, .cell_count = draft->cell_count,
                           .start_delay = *start_delay};
    Buffer record = {0};
    if (window_encode_around(&window, buffer_text(&draft->cells), &record, error))
        return window_store_add(store, draft->start_us, &record, draft->samples, &draft->scratch,
                                error);
    buffer_free(&record);
    return false;
}

void draft_free(WindowDraft *draft)
{
    buffer_free(&draft->cells);
    cell_sum_free(&draft->sum);
    arena_free(&draft->arena);
    bin_counter_free(draft->counter);
    store_scratch_free(&draft->scratch);
}
