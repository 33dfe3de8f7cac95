#include "report/trend.h"

typedef struct {
    Trend *trend;
    LIST(const Cell *) cells; /* by the number of the label; the runs share them */
} Builder;

static Row copy_row(Builder *builder, const Row *row)
{
    Trend *trend = builder->trend;
    const uint32_t id = intern(&trend->names, row->cell->label);
    if (id >= builder->cells.count) {
        Cell *cell = arena_take(&trend->arena, sizeof *cell);
        *cell = (Cell){.label = trend->names.texts.items[id], .span = SPAN_EMPTY};
        LIST_PUSH(&builder->cells, cell);
    }
    const size_t size = trend->settings->basis.percentiles.count * sizeof(double);
    Row copy = *row;
    copy.cell = builder->cells.items[id];
    copy.percentiles = memcpy(arena_take(&trend->arena, size), row->percentiles, size);
    return copy;
}

/* Keeps the figures alone, so that hundreds of runs take little memory. */
static void add_run(Builder *builder, const Report *report, const char *path)
{
    Trend *trend = builder->trend;
    Row *rows = arena_take(&trend->arena, report->rows.count * sizeof *rows);
    for (size_t i = 0; i < report->rows.count; i++)
        rows[i] = copy_row(builder, &report->rows.labels[i]);
    TrendRun run = {path, text_of(path), report->overview,
                    .rows = {rows, report->rows.count, copy_row(builder, &report->rows.all)}};
    for (size_t i = 0; i < report->notes.count; i++) {
        const Note note = report->notes.items[i];
        LIST_PUSH(&run.notes, (Note){note.is_warning, arena_copy(&trend->arena, note.text)});
    }
    LIST_PUSH(&trend->runs, run);
}

static int compare_runs(const void *left, const void *right)
{
    const TrendRun *a = left, *b = right;
    const int order = COMPARE(a->overview.span.first_start_us, b->overview.span.first_start_us);
    return order ? order : strcmp(a->path, b->path);
}

/* The size of the first or the last part of a path, with its slash; 0 if it has only one part. */
static size_t outer_part_size(Text path, bool is_last)
{
    const char *slash =
        is_last ? memrchr(path.data, '/', path.size) : memchr(path.data, '/', path.size);
    if (!slash)
        return 0;
    return is_last ? path.size - (size_t)(slash - path.data) : (size_t)(slash - path.data) + 1;
}

static Text outer_part(Text path, bool is_last)
{
    const size_t size = outer_part_size(path, is_last);
    return is_last ? text_after(path, path.size - size) : text_head(path, size);
}

/* "runs/monday/merged.tsh" and "runs/friday/merged.tsh" become "monday" and "friday". */
static void drop_shared_parts(Trend *trend, bool is_last)
{
    TrendRun *runs = trend->runs.items;
    for (Text part; (part = outer_part(runs->name, is_last)).size;) {
        for (size_t i = 0; i < trend->runs.count; i++) {
            if (!text_equal(outer_part(runs[i].name, is_last), part) ||
                runs[i].name.size == part.size)
                return;
        }
        for (size_t i = 0; i < trend->runs.count; i++)
            runs[i].name = is_last ? text_head(runs[i].name, runs[i].name.size - part.size)
                                   : text_after(runs[i].name, part.size);
        if (is_last)
            return;
    }
}

static void arrange_labels(Trend *trend)
{
    const ReportSettings *settings = trend->settings;
    InternTable seen = {0};
    RowList latest = {0};
    for (size_t i = trend->runs.count; i-- > 0;) {
        const RowSet *rows = &trend->runs.items[i].rows;
        for (const Row *row = rows->labels; row < rows->labels + rows->count; row++) {
            if (intern(&seen, row->cell->label) == latest.count)
                LIST_PUSH(&latest, row);
        }
    }
    trend->label_count = latest.count;
    rows_arrange(&latest, &settings->basis, settings->sort, settings->top);
    for (size_t i = 0; i < latest.count; i++)
        LIST_PUSH(&trend->labels, latest.items[i]->cell->label);
    intern_free(&seen);
    free(latest.items);
}

static bool has_same_metric(const Trend *trend, const Report *report, Error *error)
{
    const TrendRun *first = trend->runs.items;
    return !trend->runs.count || first->overview.metric == report->overview.metric ||
           error_set(error, "%s holds %s times and %s holds %s times; reduce all with one --metric",
                     first->path, metric_name(first->overview.metric), report->name,
                     metric_name(report->overview.metric));
}

bool trend_build(Trend *trend, const ReportSettings *settings, const StringList *paths,
                 Error *error)
{
    *trend = (Trend){.settings = settings};
    const ReportSettings each = {.selection = settings->selection, .basis = settings->basis};
    Builder builder = {.trend = trend};
    bool is_good = true;
    for (size_t i = 0; is_good && i < paths->count; i++) {
        Report report;
        is_good = report_build(&report, &each, paths->items[i], error) &&
                  has_same_metric(trend, &report, error);
        if (is_good)
            add_run(&builder, &report, paths->items[i]);
        report_free(&report);
    }
    free(builder.cells.items);
    if (is_good && trend->runs.count) {
        LIST_SORT(&trend->runs, compare_runs);
        drop_shared_parts(trend, true);
        drop_shared_parts(trend, false);
        arrange_labels(trend);
    }
    return is_good;
}

void trend_free(Trend *trend)
{
    for (size_t i = 0; i < trend->runs.count; i++)
        free(trend->runs.items[i].notes.items);
    free(trend->runs.items);
    free(trend->labels.items);
    intern_free(&trend->names);
    arena_free(&trend->arena);
}
