#include "report/render/json/saved_summaries.h"

#include "common/output.h"
#include "report/intervals.h"
#include "report/render/json/writer.h"

#define INTERVALS_PATH "intervals_summary.json"
#define PEAK_PATH "peak_summary.json"

typedef struct {
    const Report *report;
    Basis basis;
    Json json;
    JsonColumns columns;
} Writer;

/* The scripts' percentiles, and any others that were asked for. */
static Writer writer_new(const Report *report)
{
    static const FigureKind kinds[] = {FIGURE_TPS, FIGURE_ERROR_PERCENT, FIGURE_MEAN,
                                       FIGURE_MAX, FIGURE_REQUESTS,      FIGURE_ERRORS};
    const PercentileList *asked = &report->settings->basis.percentiles;
    Writer writer = {report, report->settings->basis, .json.out = NULL};
    PercentileList *percentiles = &writer.basis.percentiles;
    *percentiles = USUAL_PERCENTILES;
    for (size_t i = 0; i < asked->count; i++)
        percentile_list_add(percentiles, asked->items[i]);
    for (size_t i = 0; i < COUNT_OF(kinds) + percentiles->count; i++) {
        const Figure figure =
            i < COUNT_OF(kinds)
                ? (Figure){kinds[i], 0}
                : (Figure){FIGURE_PERCENTILE, percentiles->items[i - COUNT_OF(kinds)]};
        json_add_column(&writer.columns, figure, figure_name(figure).text);
    }
    return writer;
}

static void write_rows(const Writer *writer, Json *json, const RowSet *rows, int64_t length_us,
                       uint64_t threads)
{
    const Overview *overview = &writer->report->overview;
    json_open(json, NULL, '{', JSON_LINES);
    for (size_t i = 0; i <= rows->count; i++) {
        const Row *row = i < rows->count ? &rows->labels[i] : &rows->all;
        json_label_key(json, row->cell->label, i < rows->count ? ALL_LABEL : NULL);
        json_open(json, NULL, '{', JSON_INLINE);
        json_number(json, "interval_s", number_seconds(length_us));
        json_figures(json, &writer->columns, row, &writer->basis);
        json_count(json, "threads", threads);
        json_codes(json, row->cell);
        if (i == rows->count)
            json_losses(json, overview->skipped_rows, overview->trailer.is_incomplete);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void format_interval(const void *context, const Interval *interval, Buffer *page)
{
    const Writer *writer = context;
    Json json = json_for_item(&writer->json, interval, page);
    const NumberText start = number_seconds(interval->start_us);
    json_key(&json, NUMBER_TEXT(start));
    write_rows(writer, &json, &interval->rows, interval->end_us - interval->start_us,
               interval->threads);
    *page = json.page;
}

static bool write_both(Writer *writer, FILE *intervals, FILE *peak, Error *error)
{
    const Report *report = writer->report;
    const RowSet rows =
        rows_measure(report->meter, &writer->basis, &report->cells, report->overview.runtime_us);
    writer->json = (Json){.out = peak};
    write_rows(writer, &writer->json, &rows, report->overview.runtime_us, report->overview.threads);

    writer->json = (Json){.out = intervals};
    json_open(&writer->json, NULL, '{', JSON_LINES);
    const IntervalPlan plan = {&writer->basis, report->period.run, format_interval, writer};
    if (!json_write_intervals(&writer->json, report, &plan, error))
        return false;
    json_close(&writer->json, '}');
    return true;
}

bool saved_summaries_write(const Report *report, Error *error)
{
    Writer writer = writer_new(report);
    Output intervals = {0}, peak = {0};
    const bool is_done =
        output_open(&intervals, INTERVALS_PATH, error) && output_open(&peak, PEAK_PATH, error) &&
        write_both(&writer, intervals.stream, peak.stream, error) && output_flush(&peak, error) &&
        output_commit(&intervals, error) && output_commit(&peak, error);
    output_close(&intervals);
    output_close(&peak);
    if (is_done)
        notice("saved " INTERVALS_PATH " and " PEAK_PATH);
    return is_done;
}
