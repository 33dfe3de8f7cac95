#include "report/rows.h"

Grouping grouping_new(Sieve *sieve, const Window *total)
{
    for (size_t i = 0; i < total->cell_count; i++) {
        if (!total->cells[i].is_transaction && sieve_keeps(sieve, total->cells[i].label))
            return (Grouping){sieve, false};
    }
    return (Grouping){sieve, true};
}

static const Cell *join_kinds(Meter *meter, const Cell *requests, const Cell *transactions)
{
    cell_sum_add(&meter->sum, requests, meter->counter);
    cell_sum_add(&meter->sum, transactions, meter->counter);
    return meter_drain(meter, &meter->sum, requests->label);
}

typedef struct {
    const Grouping *grouping;
    const Cell **cells;
} Adding;

static void add_to_all(void *context, size_t item, Meter *meter)
{
    const Adding *adding = context;
    if (!adding->cells[item]->is_transaction || adding->grouping->has_only_transactions)
        cell_sum_add(&meter->sum, adding->cells[item], meter->counter);
}

CellSet cells_group(Meter *meter, const Grouping *grouping, const Window *window)
{
    const Cell **kept = arena_take(&meter->arena, window->cell_count * sizeof(const Cell *));
    size_t kept_count = 0;
    for (size_t i = 0; i < window->cell_count; i++) {
        if (!grouping->sieve || sieve_keeps(grouping->sieve, window->cells[i].label))
            kept[kept_count++] = &window->cells[i];
    }
    meter_share(meter, kept_count, add_to_all, &(Adding){grouping, kept});
    CellSet set = {kept, 0, meter_drain(meter, &meter->sum, TEXT(ALL_LABEL))};
    for (size_t i = 0; i < kept_count; i++) {
        if (set.count && kept[i]->is_transaction &&
            text_equal(kept[i]->label, kept[set.count - 1]->label))
            kept[set.count - 1] = join_kinds(meter, kept[set.count - 1], kept[i]);
        else
            kept[set.count++] = kept[i];
    }
    return set;
}

/* JMeter's dashboard counts transactions in this one figure of its total. */
static double apdex_of_all_labels(const RowSet *rows)
{
    double score = 0, requests = 0;
    for (size_t i = 0; i < rows->count; i++) {
        score += rows->labels[i].figures[FIGURE_APDEX] * (double)rows->labels[i].requests;
        requests += (double)rows->labels[i].requests;
    }
    return requests > 0 ? score / requests : NAN;
}

typedef struct {
    const Basis *basis;
    const CellSet *cells;
    int64_t runtime_us;
    Row *rows;
} Measuring;

static void measure_label(void *context, size_t item, Meter *meter)
{
    const Measuring *job = context;
    job->rows[item] = row_measure(meter, job->basis, job->cells->labels[item], job->runtime_us);
}

RowSet rows_measure(Meter *meter, const Basis *basis, const CellSet *cells, int64_t runtime_us)
{
    Row *labels = arena_take(&meter->arena, cells->count * sizeof *labels);
    meter_share(meter, cells->count, measure_label, &(Measuring){basis, cells, runtime_us, labels});
    RowSet rows = {labels, cells->count, row_measure(meter, basis, cells->all, runtime_us)};
    if (basis->is_jmeter)
        rows.all.figures[FIGURE_APDEX] = apdex_of_all_labels(&rows);
    return rows;
}

static int compare_with_cell(const void *label, const void *cell)
{
    return text_compare(*(const Text *)label, (*(const Cell *const *)cell)->label);
}

size_t cells_place(const CellSet *cells, Text label)
{
    const Cell *const *found =
        bsearch(&label, cells->labels, cells->count, sizeof(const Cell *), compare_with_cell);
    return found ? (size_t)(found - cells->labels) : cells->count;
}

const Cell *cells_find(const CellSet *cells, Text label)
{
    const size_t place = cells_place(cells, label);
    return place < cells->count ? cells->labels[place] : NULL;
}

static int compare_with_row(const void *label, const void *row)
{
    return compare_with_cell(label, &((const Row *)row)->cell);
}

const Row *rows_find(const RowSet *rows, Text label)
{
    return bsearch(&label, rows->labels, rows->count, sizeof(Row), compare_with_row);
}
