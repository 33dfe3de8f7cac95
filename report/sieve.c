#include "report/sieve.h"

#include "common/intern.h"

struct Sieve {
    const Selection *selection;
    const Window *total;
    InternTable judged;
    LIST(bool) is_kept; /* by the number of a judged label */
};

Sieve *sieve_new(const Selection *selection, const Window *total)
{
    Sieve *sieve = NEW(Sieve);
    *sieve = (Sieve){.selection = selection, .total = total};
    return sieve;
}

void sieve_free(Sieve *sieve)
{
    if (!sieve)
        return;
    intern_free(&sieve->judged);
    free(sieve->is_kept.items);
    free(sieve);
}

static int compare_with_cell(const void *label, const void *cell)
{
    return text_compare(*(const Text *)label, ((const Cell *)cell)->label);
}

static bool has_label(const Window *window, Text label)
{
    return bsearch(&label, window->cells, window->cell_count, sizeof(Cell), compare_with_cell);
}

bool sieve_is_subresult(const Sieve *sieve, Text label)
{
    size_t stem = label.size;
    while (stem && is_digit(label.data[stem - 1]))
        stem--;
    if (!stem || stem == label.size || label.data[stem - 1] != '-' ||
        !has_label(sieve->total, text_head(label, stem - 1)))
        return false;
    char first[LABEL_SIZE_LIMIT];
    memcpy(first, label.data, stem);
    first[stem] = '0';
    return has_label(sieve->total, (Text){first, stem + 1});
}

bool sieve_keeps(Sieve *sieve, Text label)
{
    const Selection *selection = sieve->selection;
    if (label_filter_is_empty(&selection->labels) && !selection->no_subresults)
        return true;
    const uint32_t id = intern(&sieve->judged, label);
    if (id == sieve->is_kept.count)
        LIST_PUSH(&sieve->is_kept,
                  label_filter_keeps(&selection->labels, label) &&
                      !(selection->no_subresults && sieve_is_subresult(sieve, label)));
    return sieve->is_kept.items[id];
}

Window sieve_copy(Sieve *sieve, const Window *window, Arena *arena)
{
    Cell *cells = arena_take(arena, window->cell_count * sizeof *cells);
    size_t count = 0;
    for (size_t i = 0; i < window->cell_count; i++) {
        if (sieve_keeps(sieve, window->cells[i].label))
            cell_copy(&cells[count++], &window->cells[i], arena);
    }
    return (Window){window->start_us, cells, .cell_count = count};
}
