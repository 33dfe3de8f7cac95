/* The percentile curve of ALL, in milliseconds, in the layout that HdrHistogram's plotter reads. */
#include <inttypes.h>

#include "report/render/renderer.h"

enum { STEPS_PER_HALVING = 5 };

static bool write_report(const Report *report, FILE *out, Error *error)
{
    const Row *all = &report->rows.all;
    const Curve curve =
        curve_measure(report->meter, &report->settings->basis, all->cell, STEPS_PER_HALVING);
    if (!curve.count)
        return error_set(error, "%s: there is no curve, since %s", report->name,
                         cell_times(&report->settings->basis, all->cell).count
                             ? "some rows stand for many samples; --exclude their labels"
                             : "no request succeeded; --include-errors adds the failures");
    fprintf(out, "%12s %14s %10s %14s\n\n", "Value", "Percentile", "TotalCount",
            "1/(1-Percentile)");
    for (const CurvePoint *point = curve.items; point < curve.items + curve.count; point++) {
        fprintf(out, "%12.3f %14.12f %10" PRIu64, point->value_ms, point->fraction, point->count);
        if (point->fraction < 1)
            fprintf(out, " %14.2f", 1 / (1 - point->fraction));
        fputc('\n', out);
    }
    fprintf(out, "#[Mean    = %12.3f, StdDeviation   = %12.3f]\n", all->figures[FIGURE_MEAN],
            all->figures[FIGURE_STDDEV]);
    fprintf(out, "#[Max     = %12.3f, Total count    = %12" PRIu64 "]\n", all->figures[FIGURE_MAX],
            curve.items[curve.count - 1].count);
    if (report->overview.skipped_rows || report->overview.trailer.is_incomplete)
        fprintf(out, "#[Skipped = %12" PRIu64 ", Incomplete     = %12s]\n",
                report->overview.skipped_rows,
                report->overview.trailer.is_incomplete ? "true" : "false");
    free(curve.items);
    return true;
}

const Renderer hgrm_renderer = {
    .name = "hgrm",
    .file_ending = ".hgrm",
    .has_no_prose = true,
    .write = write_report,
};
