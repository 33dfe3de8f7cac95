/* The report for a terminal or a log. */
#include <inttypes.h>
#include <unistd.h>

#include "common/timestamp.h"
#include "common/unicode.h"
#include "report/intervals.h"
#include "report/render/ascii_plots.h"
#include "report/render/page.h"
#include "report/render/prose.h"
#include "report/render/renderer.h"
#include "report/render/tables.h"

typedef enum { PLAIN = 0, RED = 31, GREEN = 32, YELLOW = 33 } Colour;

typedef struct {
    FILE *out;
    Buffer page;
    Buffer line; /* raw text, which write_line makes printable */
    Layout layout;
    bool has_colour;
} Writer;

static Writer writer_new(FILE *out, const ReportSettings *settings)
{
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return (Writer){out, .layout = layout_new(settings, NUMBER_BRIEF),
                    .has_colour = isatty(fileno(out)) && !(no_colour && *no_colour) &&
                                  !(terminal && strcmp(terminal, "dumb") == 0)};
}

static void writer_finish(Writer *writer)
{
    page_finish(&writer->page, writer->out);
    buffer_free(&writer->line);
}

static void write_line(Writer *writer, const char *tag, Colour colour)
{
    if (writer->has_colour && colour)
        buffer_printf(&writer->page, "\033[1;%dm[%s]\033[0m ", colour, tag);
    else
        buffer_printf(&writer->page, "[%s] ", tag);
    unicode_append_printable(&writer->page, buffer_text(&writer->line));
    buffer_append_byte(&writer->page, '\n');
    writer->line.size = 0;
}

/* Appends a cell of words and returns its width. */
static size_t append_words(Buffer *page, Text text)
{
    const size_t start = page->size;
    unicode_append_printable(page, text);
    return unicode_width(text_after(buffer_text(page), start));
}

/* The page is only borrowed. */
static void measure_columns(const Table *table, size_t *widths, Buffer *page)
{
    const size_t rows = table_row_count(table), start = page->size;
    for (size_t row = 0; row < rows; row++, page->size = start) {
        for (size_t column = 0; column < table->column_count; column++) {
            const Text text = table_text(table, row, column);
            const size_t width =
                table_is_words(table, row, column) ? append_words(page, text) : text.size;
            widths[column] = MAX(widths[column], width);
        }
    }
}

static void write_row(Buffer *page, const Table *table, size_t row, const size_t *widths)
{
    for (size_t column = 0; column < table->column_count; column++) {
        const Text text = table_text(table, row, column);
        size_t width = text.size;
        buffer_append(page, TEXT("| "));
        if (table_is_words(table, row, column))
            width = append_words(page, text);
        else
            table_copy_figure(page, text);
        page_repeat(page, ' ', widths[column] + 1 - width);
    }
    buffer_append(page, TEXT("|\n"));
}

static void write_rule(Buffer *page, const size_t *widths, size_t count)
{
    for (size_t column = 0; column < count; column++) {
        buffer_append_byte(page, '+');
        page_repeat(page, '-', widths[column] + 2);
    }
    buffer_append(page, TEXT("+\n"));
}

/* Frees the table. With `is_grouped`, a rule comes wherever the first column changes. */
static void write_table(Writer *writer, Table table, bool is_grouped)
{
    Buffer *page = &writer->page;
    const size_t rows = table_row_count(&table);
    size_t *widths = memory_new(table.column_count, sizeof *widths);
    measure_columns(&table, widths, page);
    for (size_t row = 0; row < rows; row++) {
        if (row < 2 ||
            (is_grouped && !text_equal(table_text(&table, row - 1, 0), table_text(&table, row, 0))))
            write_rule(page, widths, table.column_count);
        write_row(page, &table, row, widths);
        page_flush_if_full(page, writer->out);
    }
    write_rule(page, widths, table.column_count);
    free(widths);
    table_free(&table);
}

static void write_section(Writer *writer, const char *tag, Table table)
{
    buffer_append_byte(&writer->page, '\n');
    write_line(writer, tag, PLAIN);
    if (table_row_count(&table) > 1)
        write_table(writer, table, false);
    else
        table_free(&table);
}

static void format_interval(const void *layout, const Interval *interval, Buffer *page)
{
    Writer writer = {.page = *page};
    buffer_printf(&writer.line, "%s to %s threads: %" PRIu64,
                  timestamp_format(interval->start_us).text,
                  timestamp_format(interval->end_us).text, interval->threads);
    write_section(&writer, "INTERVAL", table_of_rows(&interval->rows, layout));
    buffer_free(&writer.line);
    *page = writer.page;
}

static void write_sections(Writer *writer, const Report *report)
{
    const bool *sections = report->settings->sections;
    if (report->baseline) {
        prose_baseline(&writer->line, report->baseline);
        write_section(writer, "BASELINE", table_of_pairings(report, &writer->layout));
    }
    if (sections[SECTION_ERRORS]) {
        buffer_printf(&writer->line, "%s",
                      report->failures.count ? "by label, code and message" : "none");
        write_section(writer, "ERRORS", table_of_failures(report, NUMBER_BRIEF));
    }
    if (sections[SECTION_WORKERS]) {
        buffer_printf(&writer->line, "%zu in the summary", report->fleet.count);
        write_section(writer, "WORKERS", table_of_workers(report));
    }
    if (sections[SECTION_BY_THREADS]) {
        buffer_append(&writer->line, report->capacity.finding);
        write_section(writer, "CAPACITY", table_of_levels(report, &writer->layout));
    }
    if (sections[SECTION_HISTOGRAM]) {
        buffer_append_byte(&writer->page, '\n');
        ascii_draw_histogram(&writer->page, report);
    }
    if (sections[SECTION_CHART]) {
        buffer_append_byte(&writer->page, '\n');
        ascii_draw_chart(&writer->page, report);
    }
}

static void write_notes(Writer *writer, const NoteList *notes, Text run_name)
{
    for (size_t i = 0; i < notes->count; i++) {
        const Note *note = &notes->items[i];
        prose_note(&writer->line, note, run_name);
        write_line(writer, note->is_warning ? "WARNING" : "NOTE",
                   note->is_warning ? YELLOW : PLAIN);
    }
}

static void write_checks(Writer *writer, const Report *report)
{
    static const Colour colours[] = {
        [VERDICT_PASS] = GREEN, [VERDICT_UNSURE] = YELLOW, [VERDICT_FAIL] = RED};
    buffer_append_byte(&writer->page, '\n');
    for (size_t i = 0; i < report->checks.count; i++) {
        const CheckResult *result = &report->checks.items[i];
        buffer_printf(&writer->line, "%.*s: %.*s", TEXT_ARGS(result->name),
                      TEXT_ARGS(result->finding));
        write_line(writer, verdict_name(result->verdict), colours[result->verdict]);
    }
    prose_verdict(&writer->line, report);
    write_line(writer, "VERDICT", colours[report->verdict]);
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Writer writer = writer_new(out, report->settings);
    prose_overview(&writer.line, &report->overview);
    write_line(&writer, "SUMMARY", PLAIN);
    write_table(&writer, table_of_labels(report, &writer.layout), false);
    if (report->start_delay.samples) {
        buffer_append(&writer.line, TEXT("start delay "));
        prose_start_delay(&writer.line, &report->start_delay);
        write_line(&writer, "REPLAY", PLAIN);
    }
    write_notes(&writer, &report->notes, TEXT(""));
    write_sections(&writer, report);
    page_flush(&writer.page, out);
    const IntervalPlan plan = {&report->settings->basis, report->period.range, format_interval,
                               &writer.layout};
    const bool is_done = !report->settings->sections[SECTION_INTERVALS] ||
                         intervals_write(report, &plan, out, NULL, error);
    if (report->checks.count)
        write_checks(&writer, report);
    writer_finish(&writer);
    return is_done;
}

static void write_trend(const Trend *trend, FILE *out)
{
    Writer writer = writer_new(out, trend->settings);
    buffer_printf(&writer.line, "runs: %zu labels: %zu", trend->runs.count, trend->label_count);
    write_line(&writer, "TREND", PLAIN);
    write_table(&writer, table_of_runs(trend), false);
    for (size_t i = 0; i < trend->runs.count; i++)
        write_notes(&writer, &trend->runs.items[i].notes, trend->runs.items[i].name);
    buffer_append_byte(&writer.page, '\n');
    write_table(&writer, table_of_trend(trend, &writer.layout), true);
    writer_finish(&writer);
}

const Renderer ascii_renderer = {
    .name = "ascii",
    .file_ending = ".txt",
    .sections = EVERY_SECTION,
    .chart_points = ASCII_CHART_COLUMNS,
    .write = write_report,
    .write_trend = write_trend,
};
