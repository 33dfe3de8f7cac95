/* The report as a comment on a pull request, in GitHub's flavour of Markdown. */
#include <ctype.h>
#include <inttypes.h>

#include "common/timestamp.h"
#include "common/unicode.h"
#include "report/intervals.h"
#include "report/render/ascii_plots.h"
#include "report/render/page.h"
#include "report/render/prose.h"
#include "report/render/renderer.h"
#include "report/render/tables.h"

typedef struct {
    FILE *out;
    Buffer page;
    Buffer line; /* raw text, which write_line escapes */
    Buffer printable;
    Layout layout;
} Writer;

static bool is_alphanumeric_at(Text text, size_t at)
{
    return at < text.size && isalnum((unsigned char)text.data[at]);
}

static bool needs_backslash(Text text, size_t at)
{
    switch (text.data[at]) {
    case '_':
        return !is_alphanumeric_at(text, at - 1) || !is_alphanumeric_at(text, at + 1);
    case ':': /* these two would begin links */
        return text_starts_with(text_after(text, at), TEXT("://"));
    case '.':
        return at >= 3 && text_is_any_case((Text){text.data + at - 3, 3}, "www");
    default:
        return strchr("\\`*[]|~$", text.data[at]);
    }
}

static void append_words(Writer *writer, Text raw)
{
    writer->printable.size = 0;
    unicode_append_printable(&writer->printable, raw);
    const Text text = buffer_text(&writer->printable);
    for (size_t i = 0; i < text.size; i++) {
        const char byte = text.data[i];
        if (byte == '<' || byte == '>' || byte == '&') {
            buffer_printf(&writer->page, "&%s;", byte == '<' ? "lt" : byte == '>' ? "gt" : "amp");
            continue;
        }
        page_repeat(&writer->page, '\\', needs_backslash(text, i));
        buffer_append_byte(&writer->page, byte);
        /* An invisible joiner keeps @name and #12 from notifying anybody. */
        if ((byte == '@' || byte == '#') && is_alphanumeric_at(text, i + 1))
            buffer_append(&writer->page, TEXT("&#8288;"));
    }
}

static void write_line(Writer *writer, const char *markup)
{
    buffer_append(&writer->page, text_of(markup));
    append_words(writer, buffer_text(&writer->line));
    buffer_append(&writer->page, TEXT("\n\n"));
    writer->line.size = 0;
}

/* Frees the table, which is left out if it has only titles. */
static void write_table(Writer *writer, Table table)
{
    Buffer *page = &writer->page;
    const size_t rows = table_row_count(&table);
    for (size_t row = 0; rows > 1 && row < rows; row++) {
        for (size_t column = 0; column < table.column_count; column++) {
            buffer_append(page, column ? TEXT(" | ") : TEXT("| "));
            if (table_is_words(&table, row, column))
                append_words(writer, table_text(&table, row, column));
            else
                table_copy_figure(page, table_text(&table, row, column));
        }
        buffer_append(page, TEXT(" |\n"));
        for (size_t column = 0; row == 0 && column < table.column_count; column++)
            buffer_append(page, table_is_words(&table, 1, column) ? TEXT("|:---") : TEXT("|---:"));
        buffer_append(page, row == 0 ? TEXT("|\n") : row == rows - 1 ? TEXT("\n") : TEXT(""));
        page_flush_if_full(page, writer->out);
    }
    table_free(&table);
}

static void write_checks(Writer *writer, const Report *report)
{
    Table table = {0};
    table_add_title(&table, "verdict");
    table_add_title(&table, "check");
    table_add_title(&table, "measured");
    for (Verdict verdict = VERDICT_FAIL + 1; verdict-- > 0;) {
        for (size_t i = 0; i < report->checks.count; i++) {
            const CheckResult *result = &report->checks.items[i];
            if (result->verdict != verdict)
                continue;
            table_add(&table, text_of(verdict_name(verdict)), true);
            table_add(&table, result->name, true);
            table_add(&table, result->finding, true);
        }
    }
    prose_verdict(&writer->line, report);
    write_line(writer, report->verdict == VERDICT_FAIL ? "### FAIL: " : "### PASS: ");
    write_table(writer, table);
}

static void write_plot(Writer *writer, const Report *report, void (*draw)(Buffer *, const Report *))
{
    buffer_append(&writer->page, TEXT("```\n"));
    draw(&writer->page, report);
    buffer_append(&writer->page, TEXT("```\n\n"));
}

static void write_sections(Writer *writer, const Report *report)
{
    const bool *sections = report->settings->sections;
    if (report->baseline) {
        prose_baseline(&writer->line, report->baseline);
        write_line(writer, "**Baseline:** ");
        write_table(writer, table_of_pairings(report, &writer->layout));
    }
    if (sections[SECTION_ERRORS]) {
        write_line(writer, report->failures.count ? "**Errors**" : "**Errors:** none");
        write_table(writer, table_of_failures(report, NUMBER_BRIEF));
    }
    if (sections[SECTION_WORKERS]) {
        write_line(writer, "**Workers**");
        write_table(writer, table_of_workers(report));
    }
    if (sections[SECTION_BY_THREADS]) {
        buffer_append(&writer->line, report->capacity.finding);
        write_line(writer, "**Capacity:** ");
        write_table(writer, table_of_levels(report, &writer->layout));
    }
    if (sections[SECTION_HISTOGRAM])
        write_plot(writer, report, ascii_draw_histogram);
    if (sections[SECTION_CHART])
        write_plot(writer, report, ascii_draw_chart);
}

static void format_interval(const void *layout, const Interval *interval, Buffer *page)
{
    Writer writer = {.page = *page};
    buffer_printf(&writer.page, "**From %s**, threads: %" PRIu64 "\n\n",
                  timestamp_format(interval->start_us).text, interval->threads);
    write_table(&writer, table_of_rows(&interval->rows, layout));
    buffer_free(&writer.printable);
    *page = writer.page;
}

static void write_notes(Writer *writer, const NoteList *notes, Text run_name)
{
    for (size_t i = 0; i < notes->count; i++) {
        prose_note(&writer->line, &notes->items[i], run_name);
        write_line(writer, notes->items[i].is_warning ? "> **Warning:** " : "> **Note:** ");
    }
}

static void writer_finish(Writer *writer)
{
    page_finish(&writer->page, writer->out);
    buffer_free(&writer->line);
    buffer_free(&writer->printable);
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Writer writer = {out, .layout = layout_new(report->settings, NUMBER_BRIEF)};
    if (report->checks.count)
        write_checks(&writer, report);
    prose_overview(&writer.line, &report->overview);
    write_line(&writer, "**Summary** (times in ms): ");
    write_table(&writer, table_of_labels(report, &writer.layout));
    if (report->start_delay.samples) {
        prose_start_delay(&writer.line, &report->start_delay);
        write_line(&writer, "**Start delay:** ");
    }
    write_notes(&writer, &report->notes, TEXT(""));
    write_sections(&writer, report);
    page_flush(&writer.page, out);
    const IntervalPlan plan = {&report->settings->basis, report->period.range, format_interval,
                               &writer.layout};
    const bool is_done = !report->settings->sections[SECTION_INTERVALS] ||
                         intervals_write(report, &plan, out, NULL, error);
    writer_finish(&writer);
    return is_done;
}

static void write_trend(const Trend *trend, FILE *out)
{
    Writer writer = {out, .layout = layout_new(trend->settings, NUMBER_BRIEF)};
    write_table(&writer, table_of_runs(trend));
    for (size_t i = 0; i < trend->runs.count; i++)
        write_notes(&writer, &trend->runs.items[i].notes, trend->runs.items[i].name);
    write_table(&writer, table_of_trend(trend, &writer.layout));
    writer_finish(&writer);
}

const Renderer markdown_renderer = {
    .name = "markdown",
    .file_ending = ".md",
    .sections = EVERY_SECTION,
    .chart_points = ASCII_CHART_COLUMNS,
    .write = write_report,
    .write_trend = write_trend,
};
