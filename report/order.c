#include "report/order.h"

typedef struct {
    double key;
    const Row *row;
} Keyed;

static int compare_keyed(const void *left, const void *right)
{
    const Keyed *a = left, *b = right;
    const int order = COMPARE(b->key, a->key);
    return order ? order : text_compare(a->row->cell->label, b->row->cell->label);
}

void rows_arrange(RowList *rows, const Basis *basis, SortOrder order, size_t top)
{
    const bool is_by_figure = order.is_given ? !order.is_by_label : top > 0;
    const Figure figure = order.is_given ? order.figure : (Figure){FIGURE_REQUESTS, 0};
    Keyed *keyed = memory_new(rows->count, sizeof *keyed);
    bool is_sorted = true;
    for (size_t i = 0; i < rows->count; i++) {
        const double key = is_by_figure ? row_figure(rows->items[i], basis, figure) : 0;
        keyed[i] = (Keyed){isnan(key) ? -INFINITY : key, rows->items[i]};
        is_sorted = is_sorted && (i == 0 || compare_keyed(&keyed[i - 1], &keyed[i]) < 0);
    }
    if (!is_sorted)
        qsort(keyed, rows->count, sizeof *keyed, compare_keyed);
    rows->count = top ? MIN(top, rows->count) : rows->count;
    for (size_t i = 0; i < rows->count; i++)
        rows->items[i] = keyed[i].row;
    free(keyed);
}
