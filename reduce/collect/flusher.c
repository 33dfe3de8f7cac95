#include "reduce/collect/flusher.h"

bool flusher_finish_window(Flusher *flusher, Times start_delay, Error *error)
{
    flusher->cells_made += flusher->draft.cell_count;
    return draft_finish(&flusher->draft, &start_delay, flusher->store, error);
}

void flusher_free(Flusher *flusher)
{
    label_order_free(&flusher->order);
    sorter_free(&flusher->sorter);
    free(flusher->by_window.items);
    free(flusher->by_cell.items);
    free(flusher->by_outcome.items);
    free(flusher->times_us.items);
    draft_free(&flusher->draft);
}
