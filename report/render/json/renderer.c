/* The report for programs. docs/ts-report.md lists its keys. */
#include "report/render/renderer.h"
#include "report/render/json/sections.h"

enum { JSON_VERSION = 1, JSON_CHART_POINTS = 500 };

typedef struct {
    Json json;
    JsonRows form;
} Writer;

static void begin(Writer *writer, FILE *out, const ReportSettings *settings)
{
    writer->json = (Json){.out = out};
    json_rows_prepare(&writer->form, settings);
    json_open(&writer->json, NULL, '{', JSON_LINES);
    json_count(&writer->json, "version", JSON_VERSION);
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
    json_value(json, "median", delay->median_ms, UNIT_MS);
    json_value(json, "99th", delay->p99_ms, UNIT_MS);
    json_value(json, "max", delay->max_ms, UNIT_MS);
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
        json_value(json, "value", result->value, UNIT_MS);
        json_text(json, "finding", result->finding);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void format_interval(const void *context, const Interval *interval, Buffer *page)
{
    const Writer *writer = context;
    const JsonRows *form = &writer->form;
    Json item = json_for_item(&writer->json, interval, page), *json = &item;
    json_open(json, NULL, '{', JSON_LINES);
    json_span(json, (Span){interval->start_us, interval->end_us});
    json_count(json, "threads", interval->threads);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i < interval->rows.count; i++)
        json_row(json, form, NULL, &interval->rows.labels[i], true);
    json_close(json, ']');
    json_row(json, form, "all", &interval->rows.all, true);
    json_close(json, '}');
    *page = item.page;
}

static bool write_intervals(Writer *writer, const Report *report, Error *error)
{
    json_open(&writer->json, "intervals", '[', JSON_LINES);
    const IntervalPlan plan = {&report->settings->basis, report->period.range, format_interval,
                               writer};
    if (!json_write_intervals(&writer->json, report, &plan, error))
        return false; /* unclosed, since what was written must not parse */
    json_close(&writer->json, ']');
    return true;
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Writer writer;
    Json *json = &writer.json;
    const JsonRows *form = &writer.form;
    begin(&writer, out, report->settings);
    json_overview(json, &report->overview);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i < report->shown.count; i++)
        json_row(json, form, NULL, report->shown.items[i], false);
    json_close(json, ']');
    json_row(json, form, "all", &report->rows.all, false);
    write_notes(json, &report->notes);
    if (report->start_delay.samples)
        write_start_delay(json, &report->start_delay);
    if (report->checks.count)
        write_checks(json, report);
    json_sections(json, form, report);
    if (report->settings->sections[SECTION_INTERVALS] && !write_intervals(&writer, report, error))
        return false;
    json_close(json, '}');
    return true;
}

static void write_trend(const Trend *trend, FILE *out)
{
    Writer writer;
    Json *json = &writer.json;
    const JsonRows *form = &writer.form;
    begin(&writer, out, trend->settings);
    writer.form.has_no_codes = true;
    json_open(json, "runs", '[', JSON_LINES);
    for (const TrendRun *run = trend->runs.items; run < trend->runs.items + trend->runs.count;
         run++) {
        json_open(json, NULL, '{', JSON_LINES);
        json_text(json, "name", run->name);
        json_text(json, "file", text_of(run->path));
        json_overview(json, &run->overview);
        json_open(json, "labels", '[', JSON_LINES);
        for (size_t i = 0; i < trend->labels.count; i++) {
            const Row *row = rows_find(&run->rows, trend->labels.items[i]);
            if (row)
                json_row(json, form, NULL, row, false);
        }
        json_close(json, ']');
        json_row(json, form, "all", &run->rows.all, false);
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
