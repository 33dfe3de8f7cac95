#include "report/check/side.h"

/* Requests that failed before they could start have no time, so no period would hold them. */
Side side_new(const Report *report)
{
    const Window *undated = &report->survey.undated;
    if (!undated->cell_count)
        return (Side){report, report->cells, NULL};
    Side side = {report, .sum = window_sum_new()};
    window_sum_add(side.sum, &report->survey.total);
    for (size_t i = 0; i < undated->cell_count; i++) {
        Cell failures = undated->cells[i];
        failures.succeeded = (Times){0};
        if (failures.failed.count)
            window_sum_add(side.sum, &(Window){.cells = &failures, .cell_count = 1});
    }
    const Window total = window_sum_drain(side.sum, WINDOW_UNDATED);
    side.with_undated_failures = cells_group(report->meter, &report->grouping, &total);
    return side;
}

void side_free(Side *side)
{
    window_sum_free(side->sum);
}

const CellSet *side_cells(const Side *side, const Check *check)
{
    return check_is_on_errors(check) && !check->for_us ? &side->with_undated_failures
                                                       : &side->report->cells;
}
