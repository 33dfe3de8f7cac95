/* The statistics.json of JMeter's dashboard, with its definitions even without --jmeter. */
#include <float.h>

#include "report/render/json/writer.h"
#include "report/render/renderer.h"

#define TOTAL_KEY "Total"

/* The median, then JMeter's pct1 to pct3: those of -p if it names three. */
static Basis choose_basis(const Basis *given)
{
    Basis basis = {.percentiles = {{PERCENT(50), PERCENT(90), PERCENT(95), PERCENT(99)}, 4},
                   .is_jmeter = true};
    if (given->percentiles.count == 3)
        memcpy(basis.percentiles.items + 1, given->percentiles.items, 3 * sizeof(Percentile));
    return basis;
}

/* With the fewest digits that read back the same, and always a decimal point, as Java prints. */
static void write_real(Json *json, const char *key, double value, bool is_single)
{
    char text[40] = "";
    for (int digits = is_single ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG;
         digits++) {
        snprintf(text, sizeof text, "%.*g", digits, is_single ? (float)value : value);
        if (is_single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value)
            break;
    }
    if (*text && !strpbrk(text, ".e"))
        memcpy(text + strlen(text), ".0", sizeof ".0");
    json_raw(json, key, text_of(text));
}

static void write_entry(Json *json, const Report *report, const Basis *basis, const Cell *cell,
                        Text name)
{
    static const char *const percentile_keys[] = {"pct1ResTime", "pct2ResTime", "pct3ResTime"};
    const Row row = row_measure(report->meter, basis, cell, 0);
    json_open(json, NULL, '{', JSON_LINES);
    json_text(json, "transaction", name);
    json_count(json, "sampleCount", row.requests);
    json_count(json, "errorCount", row.errors);
    write_real(json, "errorPct", row.figures[FIGURE_ERROR_PERCENT], true);
    write_real(json, "meanResTime", row.figures[FIGURE_MEAN], false);
    write_real(json, "medianResTime", row.percentiles[0], false);
    write_real(json, "minResTime", row.figures[FIGURE_MIN], false);
    write_real(json, "maxResTime", row.figures[FIGURE_MAX], false);
    for (size_t i = 0; i < COUNT_OF(percentile_keys); i++)
        write_real(json, percentile_keys[i], row.percentiles[i + 1], false);
    write_real(json, "throughput", row.figures[FIGURE_TPS], false);
    /* JMeter reads a missing column as zeros. */
    write_real(json, "receivedKBytesPerSec",
               cell->totals[TOTAL_BYTES].samples ? row.figures[FIGURE_RECEIVED_KB_S] : 0, false);
    write_real(json, "sentKBytesPerSec",
               cell->totals[TOTAL_SENT_BYTES].samples ? row.figures[FIGURE_SENT_KB_S] : 0, false);
    if (cell == report->rows.all.cell)
        json_losses(json, report->overview.skipped_rows, report->overview.trailer.is_incomplete);
    json_close(json, '}');
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    const Basis basis = choose_basis(&report->settings->basis);
    Json json = {.out = out};
    json_open(&json, NULL, '{', JSON_LINES);
    for (size_t i = 0; i < report->shown.count; i++) {
        const Cell *cell = report->shown.items[i]->cell;
        json_label_key(&json, cell->label, TOTAL_KEY);
        write_entry(&json, report, &basis, cell, cell->label);
    }
    json_key(&json, TEXT(TOTAL_KEY));
    write_entry(&json, report, &basis, report->rows.all.cell, TEXT(TOTAL_KEY));
    json_close(&json, '}');
    return true;
}

const Renderer statistics_renderer = {
    .name = "statistics",
    .file_ending = "statistics.json",
    .has_no_prose = true,
    .write = write_report,
};
