/* One table, for spreadsheets and scripts. What belongs to the whole run is repeated in each row.
 */
#include <inttypes.h>

#include "common/csv/record.h"
#include "common/unicode.h"
#include "report/intervals.h"
#include "report/render/page.h"
#include "report/render/renderer.h"
#include "report/render/tables.h"

typedef struct {
    FILE *out;
    Buffer page, field;
    Buffer run_fields, row_end;
    Layout layout;
    bool has_titles;
} Writer;

/* A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first. */
static void append_words(Writer *writer, Text text)
{
    const Text bare = text_trim(text);
    writer->field.size = 0;
    if (bare.size && bare.data[0] && strchr("=+-@", bare.data[0]))
        buffer_append_byte(&writer->field, '\'');
    unicode_append_printable(&writer->field, text);
    csv_append_field(&writer->page, buffer_text(&writer->field));
}

/* Frees the table. Only the first table's titles are written. */
static void write_table(Writer *writer, Table table, const char *more_titles, Text more_fields)
{
    for (size_t row = writer->has_titles; row < table_row_count(&table); row++) {
        for (size_t column = 0; column < table.column_count; column++) {
            if (column)
                buffer_append_byte(&writer->page, ',');
            if (table_is_words(&table, row, column))
                append_words(writer, table_text(&table, row, column));
            else
                buffer_append(&writer->page, table_text(&table, row, column));
        }
        buffer_append(&writer->page, row ? more_fields : text_of(more_titles));
        buffer_append_byte(&writer->page, '\n');
        page_flush_if_full(&writer->page, writer->out);
    }
    writer->has_titles = true;
    table_free(&table);
}

static void writer_finish(Writer *writer)
{
    page_finish(&writer->page, writer->out);
    buffer_free(&writer->field);
    buffer_free(&writer->run_fields);
    buffer_free(&writer->row_end);
}

#define RUN_TITLES ",skipped_rows,incomplete"

static void write_interval(void *context, const Interval *interval)
{
    Writer *writer = context;
    writer->row_end.size = 0;
    buffer_printf(&writer->row_end, ",%s,%s,%" PRIu64 "%s", number_seconds(interval->start_us).text,
                  number_seconds(interval->end_us).text, interval->threads,
                  buffer_string(&writer->run_fields));
    write_table(writer, table_of_rows(&interval->rows, &writer->layout),
                ",start_ts,end_ts,threads" RUN_TITLES, buffer_text(&writer->row_end));
}

static Table choose_table(const Report *report, const Layout *layout)
{
    const bool *sections = report->settings->sections;
    if (sections[SECTION_ERRORS])
        return table_of_failures(report, NUMBER_PRECISE);
    if (sections[SECTION_WORKERS])
        return table_of_workers(report);
    if (sections[SECTION_BY_THREADS])
        return table_of_levels(report, layout);
    return report->baseline ? table_of_pairings(report, layout) : table_of_labels(report, layout);
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Writer writer = {out, .layout = layout_new(report->settings, NUMBER_PRECISE)};
    buffer_printf(&writer.run_fields, ",%" PRIu64 ",%s", report->overview.skipped_rows,
                  report->overview.trailer.is_incomplete ? "true" : "false");
    bool is_done = true;
    if (report->settings->sections[SECTION_INTERVALS])
        is_done = intervals_visit(report, &report->settings->basis, report->period.range,
                                  write_interval, &writer, error);
    else
        write_table(&writer, choose_table(report, &writer.layout), RUN_TITLES,
                    buffer_text(&writer.run_fields));
    writer_finish(&writer);
    return is_done;
}

static void write_trend(const Trend *trend, FILE *out)
{
    Writer writer = {out, .layout = layout_new(trend->settings, NUMBER_PRECISE)};
    write_table(&writer, table_of_trend(trend, &writer.layout), "", TEXT(""));
    writer_finish(&writer);
}

const Renderer csv_renderer = {
    .name = "csv",
    .file_ending = ".csv",
    .sections = SECTION_BIT(SECTION_INTERVALS) | SECTION_BIT(SECTION_ERRORS) |
                SECTION_BIT(SECTION_WORKERS) | SECTION_BIT(SECTION_BY_THREADS),
    .has_one_table = true,
    .has_no_prose = true,
    .write = write_report,
    .write_trend = write_trend,
};
