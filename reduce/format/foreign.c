/* Whatever no other format knows: says what it is instead, and what would work. */
#include <stdio.h>

#include "common/summary/signature.h"
#include "reduce/format/format.h"

static bool is_trace(Text start)
{
    return text_contains(start, TEXT("time_ms")) || text_starts_with(start, TEXT("fio version ")) ||
           (text_contains(start, TEXT("\"log\"")) && text_contains(start, TEXT("\"creator\""))) ||
           (text_contains(start, TEXT("] \"")) && text_contains(start, TEXT(" HTTP/")));
}

/* A stamp of ten or more characters, a time, and a true or false: JMeter's row in some layout. */
static bool is_result_row(const Text *fields, size_t count, void *context)
{
    const Text stamp = csv_field_bare(fields[0]);
    uint64_t elapsed;
    if (count < 3 || stamp.size < 10 || !is_digit(stamp.data[0]) ||
        !text_to_uint(csv_field_bare(fields[1]), &elapsed))
        return false;
    for (size_t i = 2; i < count; i++) {
        const Text field = csv_field_bare(fields[i]);
        if (text_is_any_case(field, "true") || text_is_any_case(field, "false"))
            return true;
    }
    return false;
}

/* JMeter's header, with timeStamp or elapsed switched off. */
static bool is_partial_header(const Text *fields, size_t count, void *context)
{
    const JtlLayout layout = jtl_layout_of_names(fields, count);
    return (jtl_has(&layout, JTL_TIMESTAMP) || jtl_has(&layout, JTL_ELAPSED)) &&
           (jtl_has(&layout, JTL_THREAD_NAME) ||
            (jtl_has(&layout, JTL_LABEL) && jtl_has(&layout, JTL_RESPONSE_CODE)));
}

static bool has_other_delimiter(Text head)
{
    return text_starts_with(head, TEXT("timeStamp")) &&
           text_starts_with(text_after(head, MIN(head.size, strlen("timeStamp,"))),
                            TEXT("elapsed"));
}

static void describe(Recognition *found, Content content, const char *what, const char *way_out)
{
    found->content = content;
    found->what = what;
    snprintf(found->way_out, sizeof found->way_out, "%s", way_out);
}

static void recognise(const Reading *reading, Recognition *found)
{
    const Text head = reading->head;
    const char *file = strcmp(reading->name, "standard input") == 0 ? "FILE" : reading->name;
    CsvStart start;
    if (reading->is_short && !text_trim(head).size) {
        recognise_as_empty(found);
    } else if (is_summary(head)) {
        describe(found, CONTENT_OTHER, "a summary, not raw results", "");
        snprintf(found->way_out, sizeof found->way_out, "; run: ts-report %s", file);
    } else if (has_other_delimiter(head)) {
        describe(found, CONTENT_UNREADABLE, "results with an unknown delimiter",
                 "; convert it to a comma, tab, semicolon or pipe");
    } else if (csv_find_start(head, reading->is_short, is_partial_header, NULL, &start)) {
        describe(found, CONTENT_UNREADABLE, "results with no timeStamp or elapsed column",
                 "; both are needed, and --map names other columns for them");
    } else if (csv_find_start(head, reading->is_short, is_result_row, NULL, &start)) {
        describe(found, CONTENT_UNREADABLE, "results without a header", "");
        snprintf(
            found->way_out, sizeof found->way_out,
            ", whose %zu columns %s; name them, as in --columns timeStamp,elapsed,label,-,success",
            start.shape.columns,
            reading->settings->columns.count ? "are not what --columns says"
                                             : "are none of JMeter's default layouts");
    } else if (is_trace(text_head(head, 4 * KIB))) {
        describe(found, CONTENT_OTHER, "a trace, not results", "");
        snprintf(found->way_out, sizeof found->way_out,
                 "; run: ts-replay %s | ts-reduce | ts-report", file);
    } else if (!reading->is_short && !input_is_member(reading->input) &&
               !memchr(head.data, '\n', head.size) && !memchr(head.data, '\r', head.size)) {
        describe(found, CONTENT_OTHER, "not a result file",
                 ": its first line is longer than the limit of 64 KB for a header");
    } else {
        describe(found, CONTENT_OTHER, "not a result file",
                 ": it has no timeStamp or elapsed column in a header, and no rows in one of "
                 "JMeter's default layouts; "
                 "for another CSV, name the columns with --map or --columns");
    }
}

const ResultFormat format_foreign = {.recognise = recognise};
