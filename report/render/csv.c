/* One table, for spreadsheets and scripts. Each row repeats what belongs to the whole run. */
#include <inttypes.h>

#include "common/csv/record.h"
#include "common/unicode.h"
#include "report/intervals.h"
#include "report/render/page.h"
#include "report/render/renderer.h"
#include "report/render/tables.h"

#define RUN_TITLES ",skipped_rows,incomplete"

/* A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first. Where it
 * splits at semicolons, a cell may begin after any of them, whatever the quotes. Tabs and line ends
 * are not printable, so none is left. */
static void append_disarmed(Buffer *out, Text text)
{
    for (Text rest = text, piece; text_split(&rest, ';', &piece);) {
        size_t at = 0;
        while (at < piece.size && (is_white_space(piece.data[at]) || piece.data[at] == '"'))
            at++;
        if (piece.data != text.data)
            buffer_append_byte(out, ';');
        if (at < piece.size && piece.data[at] && strchr("=+-@", piece.data[at]))
            buffer_append_byte(out, '\'');
        unicode_append_printable(out, piece);
    }
}

/* What follows a table's own columns. */
typedef struct {
    const char *titles; /* null to leave out the row of titles */
    Text fields;
} Ending;

/* Frees the table. */
static void write_table(Buffer *page, FILE *out, Table table, Ending ending)
{
    Buffer words = {0};
    const size_t rows = table_row_count(&table);
    for (size_t row = !ending.titles; row < rows; row++) {
        for (size_t column = 0; column < table.column_count; column++) {
            const Text text = table_text(&table, row, column);
            if (column)
                buffer_append_byte(page, ',');
            if (table_is_words(&table, row, column)) {
                words.size = 0;
                append_disarmed(&words, text);
                csv_append_field(page, buffer_text(&words));
            } else {
                table_copy_figure(page, text);
            }
        }
        buffer_append(page, row ? ending.fields : text_of(ending.titles));
        buffer_append_byte(page, '\n');
        page_flush_if_full(page, out);
    }
    buffer_free(&words);
    table_free(&table);
}

typedef struct {
    Layout layout;
    char run_fields[32];
} Form;

static void format_interval(const void *context, const Interval *interval, Buffer *page)
{
    const Form *form = context;
    Buffer fields = {0};
    buffer_printf(&fields, ",%s,%s,%" PRIu64 "%s", number_seconds(interval->start_us).text,
                  number_seconds(interval->end_us).text, interval->threads, form->run_fields);
    write_table(page, NULL, table_of_rows(&interval->rows, &form->layout),
                (Ending){NULL, buffer_text(&fields)});
    buffer_free(&fields);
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

static void write_whole(FILE *out, Table table, Ending ending)
{
    Buffer page = {0};
    write_table(&page, out, table, ending);
    page_finish(&page, out);
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Form form = {.layout = layout_new(report->settings, NUMBER_PRECISE)};
    snprintf(form.run_fields, sizeof form.run_fields, ",%" PRIu64 ",%s",
             report->overview.skipped_rows,
             report->overview.trailer.is_incomplete ? "true" : "false");
    const IntervalPlan plan = {&report->settings->basis, report->period.range, format_interval,
                               &form};
    if (report->settings->sections[SECTION_INTERVALS]) {
        write_whole(out, table_of_titles(&form.layout),
                    (Ending){.titles = ",start_ts,end_ts,threads" RUN_TITLES});
        return intervals_write(report, &plan, out, NULL, error);
    }
    write_whole(out, choose_table(report, &form.layout),
                (Ending){RUN_TITLES, text_of(form.run_fields)});
    return true;
}

static void write_trend(const Trend *trend, FILE *out)
{
    const Layout layout = layout_new(trend->settings, NUMBER_PRECISE);
    write_whole(out, table_of_trend(trend, &layout), (Ending){.titles = ""});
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
