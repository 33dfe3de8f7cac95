/* Writes a window's record. Cells are arrays, not maps, since there are millions of them. */
#include "common/summary/pack.h"
#include "common/summary/window_codec.h"

static void pack_times(Buffer *out, const Times *times)
{
    if (!times->count) {
        pack_nil(out);
        return;
    }
    pack_array(out, TIMES_ITEMS + (times->batched > 0));
    pack_uint(out, times->count);
    pack_uint(out, times->sum_us);
    pack_uint(out, times->min_us);
    pack_uint(out, times->max_us);
    pack_binary(out, times->histogram);
    if (times->batched)
        pack_uint(out, times->batched);
}

/* The count of other keys is what these leave of the cell's samples, so it is not stored. */
static void pack_keys(Buffer *out, const KeyCounts *keys, bool has_messages)
{
    pack_array(out, keys->count * (has_messages ? 3 : 2));
    for (const KeyCount *key = keys->items; keys->count && key < keys->items + keys->count; key++) {
        pack_text(out, key->code);
        if (has_messages)
            pack_text(out, key->message);
        pack_uint(out, key->count);
    }
}

static void pack_total(Buffer *out, Total total, uint64_t samples)
{
    if (!total.samples) {
        pack_nil(out);
    } else if (total.samples == samples) {
        pack_uint(out, total.sum);
    } else {
        pack_array(out, 2);
        pack_uint(out, total.sum);
        pack_uint(out, total.samples);
    }
}

static void pack_cell(Buffer *out, const Cell *cell, int64_t window_start_us)
{
    pack_array(out, CELL_ITEMS);
    pack_text(out, cell->label);
    pack_bool(out, cell->is_transaction);
    if (window_start_us == WINDOW_UNDATED) {
        pack_nil(out);
        pack_nil(out);
    } else {
        pack_uint(out, (uint64_t)(cell->span.first_start_us - window_start_us));
        pack_uint(out, (uint64_t)(cell->span.last_end_us - window_start_us));
    }
    pack_times(out, &cell->succeeded);
    pack_times(out, &cell->failed);
    pack_keys(out, &cell->codes, false);
    pack_keys(out, &cell->failures, true);
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        pack_total(out, cell->totals[kind], cell_samples(cell));
}

static bool has_saturated(const Cell *cell)
{
    bool found = cell_samples(cell) == UINT64_MAX || cell->succeeded.sum_us == UINT64_MAX ||
                 cell->failed.sum_us == UINT64_MAX;
    for (size_t kind = 0; kind < TOTAL_KINDS; kind++)
        found |= cell->totals[kind].sum == UINT64_MAX;
    return found;
}

bool window_encode(const Window *window, Buffer *out, Error *error)
{
    const bool has_delay = window->start_delay.count > 0;
    pack_map(out, has_delay ? 3 : 2);
    pack_key(out, "cells");
    pack_array(out, window->cell_count);
    for (size_t i = 0; i < window->cell_count; i++) {
        const Cell *cell = &window->cells[i];
        if (has_saturated(cell))
            return error_set(error, "a count or sum of the label \"%.*s\" does not fit in 64 bits",
                             TEXT_ARGS(text_head(cell->label, 200)));
        pack_cell(out, cell, window->start_us);
    }
    if (window->start_delay.sum_us == UINT64_MAX)
        return error_set(error, "the sum of the start delays does not fit in 64 bits");
    if (has_delay) {
        pack_key(out, "start_delay");
        pack_times(out, &window->start_delay);
    }
    pack_key(out, "start_us");
    if (window->start_us == WINDOW_UNDATED)
        pack_nil(out);
    else
        pack_uint(out, (uint64_t)window->start_us);
    return true;
}
