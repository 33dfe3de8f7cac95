#include "report/check/watch.h"

#include "report/check/target.h"

typedef struct {
    int64_t judged_us; /* all before this has been looked at */
    bool is_breached;
    Breach current, longest;
    uint64_t failures;
} Streak;

typedef struct {
    const Check *check;
    Targets targets;
    double idle_value; /* of a window without samples: 0 for a rate or count, else NAN */
    Streak *streaks;   /* by target; null unless the check has a duration */
} Watched;

struct Watch {
    const Report *report;
    Basis basis;
    Watched *checks;
};

Watch *watch_new(const Report *report)
{
    const CheckList *checks = &report->settings->checks;
    Watch *watch = NEW(Watch);
    *watch = (Watch){report, report->settings->basis, memory_new(checks->count, sizeof(Watched))};
    watch->basis.is_windowed = true;
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        if (!check->for_us)
            continue;
        const Targets targets = check_targets(check, &report->cells);
        const Cell idle = {.span = SPAN_EMPTY, .totals = {{0, 1}, {0, 1}}};
        watch->checks[i] =
            (Watched){check, targets,
                      cell_figure(report->meter, &watch->basis, &idle, US_PER_S, check->figure),
                      memory_new(targets.end - targets.first, sizeof(Streak))};
        for (size_t k = 0; k < targets.end - targets.first; k++)
            watch->checks[i].streaks[k].judged_us = report->overview.span.first_start_us;
    }
    return watch;
}

void watch_free(Watch *watch)
{
    for (size_t i = 0; i < watch->report->settings->checks.count; i++)
        free(watch->checks[i].streaks);
    free(watch->checks);
    free(watch);
}

static double further_from(double limit, double a, double b)
{
    return fabs(a - limit) >= fabs(b - limit) ? a : b;
}

/* A stretch without a value neither starts nor ends a breach, unless it parts two runs. */
static void judge_until(Streak *streak, const Check *check, int64_t to_us, double value)
{
    const int64_t from_us = streak->judged_us;
    if (to_us <= from_us)
        return;
    streak->judged_us = to_us;
    if (isnan(value)) {
        streak->is_breached &= to_us - streak->current.to_us <= LONGEST_PAUSE_US;
        return;
    }
    if (check_holds(check, value)) {
        streak->is_breached = false;
        return;
    }
    Breach *current = &streak->current;
    *current = streak->is_breached ? (Breach){current->from_us, to_us,
                                              further_from(check->limit, current->worst, value)}
                                   : (Breach){from_us, to_us, value};
    streak->is_breached = true;
    if (current->to_us - current->from_us > streak->longest.to_us - streak->longest.from_us)
        streak->longest = *current;
}

/* A value that breaks the check if there is one, in either way. */
static double measure(const Watch *watch, const Check *check, const Cell *cell, int64_t length_us)
{
    double found = NAN;
    for (Way way = 0; way < check_way_count(check, cell); way++) {
        if (isnan(found) || check_holds(check, found))
            found = check_measure(check, watch->report->meter, &watch->basis, cell, length_us, way);
    }
    return found;
}

static void watch_cell(const Watch *watch, const Watched *watched, size_t place, const Cell *cell,
                       TimeRange window)
{
    if (!cell || !cell_samples(cell))
        return;
    Streak *streak = &watched->streaks[place - watched->targets.first];
    streak->failures = add_saturating(streak->failures, cell->failed.count);
    judge_until(streak, watched->check, window.from_us, watched->idle_value);
    judge_until(streak, watched->check, window.to_us,
                measure(watch, watched->check, cell, window.to_us - window.from_us));
}

/* It goes by the window's labels, which may be few of the report's. */
static void watch_each_label(const Watch *watch, const Watched *watched, const CellSet *cells,
                             TimeRange window)
{
    const CellSet *known = &watch->report->cells;
    for (size_t i = 0, place = 0; i < cells->count; i++, place++) {
        const Cell *cell = cells->labels[i];
        if (place >= known->count || !text_equal(known->labels[place]->label, cell->label))
            place = cells_place(known, cell->label);
        if (place < known->count)
            watch_cell(watch, watched, place, cell, window);
    }
}

void watch_add(Watch *watch, int64_t window_start_us, const CellSet *cells)
{
    const Report *report = watch->report;
    /* The first and last windows are cut to the run, or their rates would look low. */
    const TimeRange window = {
        MAX(window_start_us, report->overview.span.first_start_us),
        MIN(window_start_us + report->overview.interval_us, report->overview.span.last_end_us)};
    for (size_t i = 0; i < report->settings->checks.count; i++) {
        const Watched *watched = &watch->checks[i];
        const size_t place = watched->targets.first;
        if (place == watched->targets.end)
            continue;
        if (watched->check->subject == SUBJECT_EACH_LABEL)
            watch_each_label(watch, watched, cells, window);
        else if (place < report->cells.count)
            watch_cell(watch, watched, place, cells_find(cells, report->cells.labels[place]->label),
                       window);
        else
            watch_cell(watch, watched, place, cells->all, window);
    }
}

Breach watch_longest(Watch *watch, size_t check_index, size_t place)
{
    const Overview *overview = &watch->report->overview;
    const Watched *watched = &watch->checks[check_index];
    Streak *streak = &watched->streaks[place - watched->targets.first];
    judge_until(streak, watched->check, MIN(overview->windows.to_us, overview->span.last_end_us),
                watched->idle_value);
    return streak->longest;
}

uint64_t watch_failures(const Watch *watch, size_t check_index, size_t place)
{
    const Watched *watched = &watch->checks[check_index];
    return watched->streaks[place - watched->targets.first].failures;
}
