#include "report/render/tables.h"

#include "common/timestamp.h"
#include "report/comparison.h"

void columns_add(Columns *columns, Figure figure)
{
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->items[i].kind == figure.kind &&
            columns->items[i].percentile == figure.percentile)
            return;
    }
    columns->items[columns->count++] = figure;
}

Layout layout_new(const ReportSettings *settings, NumberStyle style)
{
    Layout layout = {.basis = &settings->basis, .style = style};
    Columns *columns = &layout.columns;
    for (FigureKind kind = FIGURE_TPS; kind <= FIGURE_MEAN; kind++)
        columns_add(columns, (Figure){kind, 0});
    for (size_t i = 0; i < settings->basis.percentiles.count; i++)
        columns_add(columns, (Figure){FIGURE_PERCENTILE, settings->basis.percentiles.items[i]});
    const FigureKind end = style == NUMBER_PRECISE ? FIGURE_PERCENTILE
                           : settings->is_wide     ? FIGURE_LATENCY
                                                   : 0;
    for (FigureKind kind = 0; kind < end; kind++)
        columns_add(columns, (Figure){kind, 0});
    if (settings->sort.is_given && !settings->sort.is_by_label)
        columns_add(columns, settings->sort.figure);
    return layout;
}

static void add_number(Table *table, NumberText number)
{
    table_add(table, NUMBER_TEXT(number), false);
}

static void add_instant(Table *table, Span span, int64_t instant_us)
{
    const TimestampText instant =
        span_is_empty(span) ? (TimestampText){""} : timestamp_format(instant_us);
    table_add(table, text_of(instant.text), false);
}

/* The titles end in a null. Those of the layout's figures follow, if there is one. */
static Table table_new(const char *const *titles, const Layout *layout)
{
    Table table = {0};
    for (; *titles; titles++)
        table_add_title(&table, *titles);
    for (size_t i = 0; layout && i < layout->columns.count; i++)
        table_add_title(&table, figure_name(layout->columns.items[i]).text);
    return table;
}

#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

static NumberText number_of(const Row *row, const Layout *layout, Figure figure)
{
    return row ? number_of_row(row, layout->basis, figure, layout->style) : (NumberText){0};
}

static void add_figures(Table *table, const Row *row, const Layout *layout)
{
    for (size_t i = 0; i < layout->columns.count; i++) {
        number_append(&table->texts, row, layout->basis, layout->columns.items[i], layout->style);
        table_add(table, TEXT(""), false);
    }
}

static void add_row(Table *table, const Row *row, const Layout *layout)
{
    table_add(table, row->cell->label, true);
    add_figures(table, row, layout);
}

Table table_of_titles(const Layout *layout)
{
    return table_new(TITLES("label"), layout);
}

Table table_of_labels(const Report *report, const Layout *layout)
{
    Table table = table_of_titles(layout);
    for (size_t i = 0; i < report->shown.count; i++)
        add_row(&table, report->shown.items[i], layout);
    add_row(&table, &report->rows.all, layout);
    return table;
}

Table table_of_rows(const RowSet *rows, const Layout *layout)
{
    Table table = table_of_titles(layout);
    for (size_t i = 0; i < rows->count; i++)
        add_row(&table, &rows->labels[i], layout);
    add_row(&table, &rows->all, layout);
    return table;
}

static void add_change(Table *table, const Pairing *pairing, const Layout *layout, Figure figure)
{
    const NumberText before = number_of(pairing->before, layout, figure);
    const NumberText now = number_of(pairing->now, layout, figure);
    const double change = pairing_change(pairing, layout->basis, figure);
    if (layout->style == NUMBER_PRECISE) {
        add_number(table, now);
        add_number(table, before);
        add_number(table, number_format(change, UNIT_PERCENT, NUMBER_PRECISE));
        return;
    }
    if (before.size || now.size)
        buffer_printf(&table->texts, "%s -> %s", before.size ? before.text : "none",
                      now.size ? now.text : "none");
    if (isfinite(change) && change != 0)
        buffer_printf(&table->texts, " (%s)", number_change(change).text);
    table_add(table, TEXT(""), false);
}

Table table_of_pairings(const Report *report, const Layout *layout)
{
    const bool is_brief = layout->style == NUMBER_BRIEF;
    Table table = table_new(TITLES("label"), is_brief ? layout : NULL);
    for (size_t i = 0; !is_brief && i < layout->columns.count; i++) {
        static const char *const endings[] = {"", "_baseline", "_change_percent"};
        for (size_t k = 0; k < COUNT_OF(endings); k++) {
            buffer_append(&table.texts, text_of(figure_name(layout->columns.items[i]).text));
            table_add_title(&table, endings[k]);
        }
    }
    table_add_title(&table, "status");
    for (size_t i = 0; i < report->pairings.count; i++) {
        const Pairing *pairing = &report->pairings.items[i];
        table_add(&table, pairing->label, true);
        for (size_t k = 0; k < layout->columns.count; k++)
            add_change(&table, pairing, layout, layout->columns.items[k]);
        table_add(&table, text_of(pairing_status(pairing)), true);
    }
    return table;
}

Table table_of_failures(const Report *report, NumberStyle style)
{
    Table table = table_new(TITLES("label", "code", "message", "errors", "percent_of_label"), NULL);
    for (size_t i = 0; i < report->failures.count; i++) {
        const Failure *failure = &report->failures.items[i];
        table_add(&table, failure->row->cell->label, true);
        table_add(&table, failure->code, true);
        table_add(&table, failure->message, true);
        add_number(&table, number_count(failure->count));
        add_number(&table, number_format(failure->percent, UNIT_PERCENT, style));
    }
    return table;
}

Table table_of_workers(const Report *report)
{
    Table table = table_new(
        TITLES("worker", "samples", "errors", "threads", "first_start", "last_end", "trouble"),
        NULL);
    for (size_t i = 0; i < report->fleet.count; i++) {
        const FleetMember *member = &report->fleet.members[i];
        const Worker *worker = member->worker;
        table_add(&table, member->name, true);
        add_number(&table, number_count(worker->samples));
        add_number(&table, number_count(worker->failures));
        add_number(&table, number_count(member->threads));
        add_instant(&table, worker->span, worker->span.first_start_us);
        add_instant(&table, worker->span, worker->span.last_end_us);
        table_add(&table, member->trouble, true);
    }
    return table;
}

Table table_of_levels(const Report *report, const Layout *layout)
{
    Table table = table_new(TITLES("threads", "duration_s"), layout);
    for (size_t i = 0; i < report->capacity.level_count; i++) {
        const Level *level = &report->capacity.levels[i];
        if (level->least_threads < level->threads && layout->style == NUMBER_BRIEF)
            buffer_printf(&table.texts, "%s-", number_count(level->least_threads).text);
        add_number(&table, number_count(level->threads));
        add_number(&table, number_runtime(level->duration_us, layout->style));
        add_figures(&table, &level->all, layout);
    }
    return table;
}

static void add_run(Table *table, const TrendRun *run)
{
    table_add(table, run->name, true);
    add_instant(table, run->overview.span, run->overview.span.first_start_us);
}

Table table_of_runs(const Trend *trend)
{
    Table table =
        table_new(TITLES("run", "start", "runtime_s", "samples", "threads", "workers"), NULL);
    for (size_t i = 0; i < trend->runs.count; i++) {
        const Overview *overview = &trend->runs.items[i].overview;
        add_run(&table, &trend->runs.items[i]);
        add_number(&table, number_runtime(overview->runtime_us, NUMBER_BRIEF));
        add_number(&table, number_count(overview->samples));
        add_number(&table, number_count(overview->threads));
        add_number(&table, number_count(overview->workers));
    }
    return table;
}

static void add_trend_row(Table *table, const TrendRun *run, const Row *row, const Layout *layout)
{
    table_add(table, row->cell->label, true);
    if (layout->style == NUMBER_BRIEF)
        table_add(table, run->name, true);
    else
        add_run(table, run);
    add_figures(table, row, layout);
    if (layout->style == NUMBER_PRECISE) {
        add_number(table, number_count(run->overview.skipped_rows));
        table_add(table, text_of(run->overview.trailer.is_incomplete ? "true" : "false"), false);
    }
}

Table table_of_trend(const Trend *trend, const Layout *layout)
{
    const bool is_brief = layout->style == NUMBER_BRIEF;
    Table table =
        table_new(is_brief ? TITLES("label", "run") : TITLES("label", "run", "start"), layout);
    if (!is_brief) {
        table_add_title(&table, "skipped_rows");
        table_add_title(&table, "incomplete");
    }
    for (size_t i = 0; i <= trend->labels.count; i++) {
        for (size_t k = 0; k < trend->runs.count; k++) {
            const TrendRun *run = &trend->runs.items[k];
            const Row *row = i < trend->labels.count ? rows_find(&run->rows, trend->labels.items[i])
                                                     : &run->rows.all;
            if (row)
                add_trend_row(&table, run, row, layout);
        }
    }
    return table;
}
