/* The report for programs. docs/ts-report.md lists its keys. */
#include "report/comparison.h"
#include "report/intervals.h"
#include "report/render/json_writer.h"
#include "report/render/renderer.h"

enum { JSON_VERSION = 1, JSON_CHART_POINTS = 500, JSON_HISTOGRAM_BANDS = 60 };

typedef struct {
    Json json;
    const ReportSettings *settings;
    JsonColumns figures, window_figures, percentiles;
} Writer;

static void begin(Writer *writer, FILE *out, const ReportSettings *settings)
{
    *writer = (Writer){.json.out = out, .settings = settings};
    for (Figure figure = {0}; figure.kind < FIGURE_PERCENTILE; figure.kind++) {
        json_add_column(&writer->figures, figure, figure_name(figure).text);
        /* The rows of single windows leave out the rarer figures, unless --wide asks for them. */
        if (figure.kind < FIGURE_STDDEV || settings->is_wide)
            json_add_column(&writer->window_figures, figure, figure_name(figure).text);
    }
    for (size_t i = 0; i < settings->basis.percentiles.count; i++) {
        const Figure figure = {FIGURE_PERCENTILE, settings->basis.percentiles.items[i]};
        json_add_column(&writer->percentiles, figure, percentile_format(figure.percentile).text);
    }
    json_open(&writer->json, NULL, '{', JSON_LINES);
    json_count(&writer->json, "version", JSON_VERSION);
}

static void write_value(Json *json, const char *key, double value, Unit unit)
{
    json_number(json, key, number_format(value, unit, NUMBER_PRECISE));
}

static void write_span(Json *json, Span span)
{
    const bool is_known = !span_is_empty(span);
    json_number(json, "start_ts", is_known ? number_seconds(span.first_start_us) : (NumberText){0});
    json_number(json, "end_ts", is_known ? number_seconds(span.last_end_us) : (NumberText){0});
}

static void write_row(Writer *writer, const char *key, const Row *row, bool is_of_window)
{
    Json *json = &writer->json;
    const Basis *basis = &writer->settings->basis;
    json_open(json, key, '{', JSON_INLINE);
    json_text(json, "label", row->cell->label);
    json_figures(json, is_of_window ? &writer->window_figures : &writer->figures, row, basis);
    json_open(json, "percentiles", '{', JSON_INLINE);
    json_figures(json, &writer->percentiles, row, basis);
    json_close(json, '}');
    json_codes(json, row->cell);
    json_close(json, '}');
}

static void write_overview(Json *json, const Overview *overview)
{
    json_open(json, "summary", '{', JSON_LINES);
    write_span(json, overview->span);
    json_number(json, "runtime_s", number_seconds(overview->runtime_us));
    json_count(json, "samples", overview->samples);
    json_count(json, "threads", overview->threads);
    json_count(json, "workers", overview->workers);
    json_count(json, "skipped_rows", overview->skipped_rows);
    json_bool(json, "incomplete", overview->trailer.is_incomplete);
    json_open(json, "skipped_by_cause", '{', JSON_INLINE);
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++) {
        if (overview->trailer.skipped[cause])
            json_count(json, skip_cause_name(cause), overview->trailer.skipped[cause]);
    }
    json_close(json, '}');
    json_text(json, "metric", text_of(metric_name(overview->metric)));
    json_number(json, "interval_s", number_seconds(overview->interval_us));
    json_open(json, "windows", '{', JSON_INLINE);
    write_span(json, overview->windows.to_us
                         ? (Span){overview->windows.from_us, overview->windows.to_us}
                         : SPAN_EMPTY);
    json_close(json, '}');
    json_close(json, '}');
}

static void write_notes(Json *json, const NoteList *notes)
{
    json_open(json, "notes", '[', JSON_LINES);
    for (size_t i = 0; i < notes->count; i++) {
        json_open(json, NULL, '{', JSON_INLINE);
        json_bool(json, "warning", notes->items[i].is_warning);
        json_text(json, "text", notes->items[i].text);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_start_delay(Json *json, const StartDelay *delay)
{
    json_open(json, "start_delay", '{', JSON_INLINE);
    write_value(json, "median", delay->median_ms, UNIT_MS);
    write_value(json, "99th", delay->p99_ms, UNIT_MS);
    write_value(json, "max", delay->max_ms, UNIT_MS);
    json_close(json, '}');
}

static void write_checks(Json *json, const Report *report)
{
    json_bool(json, "passed", report->verdict != VERDICT_FAIL);
    json_open(json, "checks", '[', JSON_LINES);
    for (size_t i = 0; i < report->checks.count; i++) {
        const CheckResult *result = &report->checks.items[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_text(json, "check", result->name);
        json_text(json, "verdict", text_of(verdict_name(result->verdict)));
        write_value(json, "value", result->value, UNIT_MS);
        json_text(json, "finding", result->finding);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_pairing(Writer *writer, const char *key, const Pairing *pairing)
{
    Json *json = &writer->json;
    const Basis *basis = &writer->settings->basis;
    json_open(json, key, '{', JSON_INLINE);
    json_text(json, "label", pairing->label);
    json_text(json, "status", text_of(pairing_status(pairing)));
    if (pairing->before)
        write_row(writer, "before", pairing->before, false);
    else
        json_raw(json, "before", TEXT(""));
    json_open(json, "change_percent", '{', JSON_INLINE);
    for (size_t i = 0; i < FIGURE_PERCENTILE + basis->percentiles.count; i++) {
        const Figure figure =
            i < FIGURE_PERCENTILE
                ? (Figure){(FigureKind)i, 0}
                : (Figure){FIGURE_PERCENTILE, basis->percentiles.items[i - FIGURE_PERCENTILE]};
        write_value(json, figure_name(figure).text, pairing_change(pairing, basis, figure),
                    UNIT_PERCENT);
    }
    json_close(json, '}');
    json_close(json, '}');
}

static void write_baseline(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    const PairingList *pairings = &report->pairings;
    json_open(json, "baseline", '{', JSON_LINES);
    write_overview(json, &report->baseline->overview);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i + 1 < pairings->count; i++)
        write_pairing(writer, NULL, &pairings->items[i]);
    json_close(json, ']');
    write_pairing(writer, "all", &pairings->items[pairings->count - 1]);
    json_close(json, '}');
}

static void write_failures(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    json_open(json, "errors", '[', JSON_LINES);
    for (size_t i = 0; i < report->failures.count; i++) {
        const Failure *failure = &report->failures.items[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_text(json, "label", failure->row->cell->label);
        json_text(json, "code", failure->code);
        json_text(json, "message", failure->message);
        json_count(json, "count", failure->count);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_workers(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    json_open(json, "workers", '[', JSON_LINES);
    for (size_t i = 0; i < report->fleet.count; i++) {
        const FleetMember *member = &report->fleet.members[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_text(json, "name", member->name);
        json_count(json, "samples", member->worker->samples);
        json_count(json, "errors", member->worker->failures);
        json_count(json, "threads", member->threads);
        write_span(json, member->worker->span);
        json_text(json, "trouble", member->trouble);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_histogram(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    const Distribution distribution =
        cell_distribution(report->meter, &report->settings->basis, report->rows.all.cell);
    const Bands bands = bands_for(distribution, JSON_HISTOGRAM_BANDS);
    uint64_t counts[BAND_LIMIT];
    bands_count(&bands, distribution, counts);
    json_open(json, "histogram", '[', JSON_LINES);
    for (size_t i = 0; i < bands.count; i++) {
        json_open(json, NULL, '{', JSON_INLINE);
        write_value(json, "from", ms_of((double)bands.edges_us[i]), UNIT_MS);
        write_value(json, "below", ms_of((double)bands.edges_us[i + 1]), UNIT_MS);
        json_count(json, "count", counts[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_chart(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    json_open(json, "chart", '[', JSON_LINES);
    for (size_t i = 0; i < report->series.point_count; i++) {
        const Point *point = &report->series.points[i];
        json_open(json, NULL, '{', JSON_INLINE);
        write_span(json, (Span){point->start_us, point->end_us});
        json_count(json, "threads", point->threads);
        json_bool(json, "selected", point->is_selected);
        write_row(writer, "all", &point->all, true);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_capacity(Writer *writer, const Report *report)
{
    Json *json = &writer->json;
    const Capacity *capacity = &report->capacity;
    json_open(json, "by_threads", '{', JSON_LINES);
    json_number(json, "knee_threads",
                capacity->knee ? number_count(capacity->knee->threads) : (NumberText){0});
    json_text(json, "finding", capacity->finding);
    json_open(json, "levels", '[', JSON_LINES);
    for (size_t i = 0; i < capacity->level_count; i++) {
        const Level *level = &capacity->levels[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_count(json, "threads", level->threads);
        json_count(json, "least_threads", level->least_threads);
        json_number(json, "duration_s", number_seconds(level->duration_us));
        write_row(writer, "all", &level->all, false);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

static void write_interval(void *context, const Interval *interval)
{
    Writer *writer = context;
    Json *json = &writer->json;
    json_open(json, NULL, '{', JSON_LINES);
    write_span(json, (Span){interval->start_us, interval->end_us});
    json_count(json, "threads", interval->threads);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i < interval->rows.count; i++)
        write_row(writer, NULL, &interval->rows.labels[i], true);
    json_close(json, ']');
    write_row(writer, "all", &interval->rows.all, true);
    json_close(json, '}');
}

static bool write_intervals(Writer *writer, const Report *report, Error *error)
{
    json_open(&writer->json, "intervals", '[', JSON_LINES);
    if (!intervals_visit(report, &report->settings->basis, report->period.range, write_interval,
                         writer, error)) {
        buffer_free(&writer->json.page); /* what was written must not parse */
        return false;
    }
    json_close(&writer->json, ']');
    return true;
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    static void (*const sections[SECTION_COUNT])(Writer *, const Report *) = {
        [SECTION_ERRORS] = write_failures,     [SECTION_WORKERS] = write_workers,
        [SECTION_HISTOGRAM] = write_histogram, [SECTION_CHART] = write_chart,
        [SECTION_BY_THREADS] = write_capacity,
    };
    Writer writer;
    Json *json = &writer.json;
    begin(&writer, out, report->settings);
    write_overview(json, &report->overview);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i < report->shown.count; i++)
        write_row(&writer, NULL, report->shown.items[i], false);
    json_close(json, ']');
    write_row(&writer, "all", &report->rows.all, false);
    write_notes(json, &report->notes);
    if (report->start_delay.samples)
        write_start_delay(json, &report->start_delay);
    if (report->checks.count)
        write_checks(json, report);
    if (report->baseline)
        write_baseline(&writer, report);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        if (sections[section] && report->settings->sections[section])
            sections[section](&writer, report);
    }
    if (report->settings->sections[SECTION_INTERVALS] && !write_intervals(&writer, report, error))
        return false;
    json_close(json, '}');
    return true;
}

static void write_trend(const Trend *trend, FILE *out)
{
    Writer writer;
    Json *json = &writer.json;
    begin(&writer, out, trend->settings);
    json_open(json, "runs", '[', JSON_LINES);
    for (const TrendRun *run = trend->runs.items; run < trend->runs.items + trend->runs.count;
         run++) {
        json_open(json, NULL, '{', JSON_LINES);
        json_text(json, "name", run->name);
        json_text(json, "file", text_of(run->path));
        write_overview(json, &run->overview);
        json_open(json, "labels", '[', JSON_LINES);
        for (size_t i = 0; i < trend->labels.count; i++) {
            const Row *row = rows_find(&run->rows, trend->labels.items[i]);
            if (row)
                write_row(&writer, NULL, row, false);
        }
        json_close(json, ']');
        write_row(&writer, "all", &run->rows.all, false);
        write_notes(json, &run->notes);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

const Renderer json_renderer = {
    .name = "json",
    .file_ending = ".json",
    .sections = EVERY_SECTION,
    .chart_points = JSON_CHART_POINTS,
    .write = write_report,
    .write_trend = write_trend,
};
