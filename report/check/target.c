#include "report/check/target.h"

Targets check_targets(const Check *check, const CellSet *cells)
{
    const Targets all = {cells->count, cells->count + 1};
    if (check->subject == SUBJECT_EACH_LABEL)
        return (Targets){0, cells->count};
    if (check->subject != SUBJECT_LABEL)
        return all;
    const size_t place = cells_place(cells, text_of(check->label));
    if (place < cells->count)
        return (Targets){place, place + 1};
    return strcmp(check->label, ALL_LABEL) == 0 ? all : (Targets){0};
}

const Cell *target_cell(const CellSet *cells, size_t place)
{
    return place < cells->count ? cells->labels[place] : cells->all;
}

/* The bytes in which the longer text differs, between what the two share at both ends. */
static size_t difference(Text a, Text b)
{
    const size_t shorter = MIN(a.size, b.size);
    size_t head = 0, tail = 0;
    while (head < shorter && strncasecmp(a.data + head, b.data + head, 1) == 0)
        head++;
    while (head + tail < shorter &&
           strncasecmp(a.data + a.size - 1 - tail, b.data + b.size - 1 - tail, 1) == 0)
        tail++;
    return MAX(a.size, b.size) - head - tail;
}

const Cell *target_find_alike(const CellSet *cells, Text label)
{
    const Cell *best = NULL;
    size_t limit = MIN(label.size / 2, 3) + 1;
    for (size_t i = 0; i < cells->count; i++) {
        const size_t differing = difference(cells->labels[i]->label, label);
        if (differing < limit) {
            best = cells->labels[i];
            limit = differing;
        }
    }
    return best;
}

static bool has_two_ways(const Check *check)
{
    const FigureKind kind = check->figure.kind;
    return figure_is_time(check->figure) && kind != FIGURE_LATENCY && kind != FIGURE_CONNECT;
}

View check_view(const Check *check, const Basis *basis, const Cell *cell, Way way)
{
    View view = {*basis, *cell};
    view.basis.include_errors = true;
    if (has_two_ways(check) && way == WAY_SUCCESSES)
        view.cell.failed = (Times){0};
    return view;
}

Way check_way_count(const Check *check, const Cell *cell)
{
    return has_two_ways(check) && cell->failed.count ? WAY_COUNT : 1;
}

double check_measure(const Check *check, Meter *meter, const Basis *basis, const Cell *cell,
                     int64_t runtime_us, Way way)
{
    const View view = check_view(check, basis, cell, way);
    return cell_figure(meter, &view.basis, &view.cell, runtime_us, check->figure);
}
