#include "reduce/format/format.h"

#include "reduce/csv/parallel.h"

extern const ResultFormat format_jtl_xml, format_mapped, format_k6, format_jtl_csv, format_foreign;

/* The first that knows an input gets it. The last knows them all. */
static const ResultFormat *const formats[] = {
    &format_jtl_xml, &format_mapped, &format_jtl_csv, &format_k6, &format_foreign,
};

void format_recognise(const Reading *reading, Recognition *found)
{
    *found = (Recognition){0};
    for (size_t i = 0; i < COUNT_OF(formats) && found->content == CONTENT_UNKNOWN; i++) {
        found->format = formats[i];
        formats[i]->recognise(reading, found);
    }
}

void recognise_as_perfmon(Recognition *found)
{
    found->content = CONTENT_OTHER;
    found->what = "PerfMon data, not a load test";
    strcpy(found->way_out, ": its `elapsed` column holds server metrics, not response times");
}

void recognise_as_empty(Recognition *found)
{
    found->content = CONTENT_EMPTY;
    found->what = "an empty log";
}

static bool is_stamp_in_ms(const TimestampSettings *settings, Text field)
{
    uint64_t number;
    return timestamp_allows_plain_ms(settings) && text_to_uint(field, &number) &&
           number >= BEYOND_MS_STAMPS / 10 && number < BEYOND_MS_STAMPS;
}

void recognise_table(const Reading *reading, Recognition *found)
{
    enum { ROWS_TO_CHECK = 50 };
    Table *table = &found->start.table;
    Text rest = text_after(reading->head, found->start.rows_offset);
    FieldScratch scratch = {0};
    size_t rows = 0, readings = 0, others = 0;
    for (CsvRow row; rest.size && rows == readings && rows < ROWS_TO_CHECK;
         rest = text_after(rest, row.record.size)) {
        csv_take_row(table->shape, rest, true, &row);
        SampleFields fields;
        if (row.kind != CSV_ROW_WHOLE) {
            others += row.kind != CSV_ROW_BLANK;
            continue;
        }
        rows++;
        readings += table_read_row(table, reading->settings, row.fields, &scratch, &fields) ==
                        ROLE_SAMPLE &&
                    looks_like_perfmon(&fields);
        table->rules.stamps_began_in_ms =
            !table->rules.stamp_is_us &&
            is_stamp_in_ms(&reading->settings->time, fields.of[JTL_TIMESTAMP]);
    }
    field_scratch_free(&scratch);
    found->content = CONTENT_RESULTS;
    if (rows && rows == readings)
        recognise_as_perfmon(found);
    else if (!rows && !others && reading->is_short)
        recognise_as_empty(found);
}

bool read_table(Reading *reading, const Recognition *found, Error *error)
{
    return csv_read(reading, &found->start, error);
}
