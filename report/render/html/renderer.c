/* The report as one web page that needs nothing else. */
#include "report/render/renderer.h"

#include "report/render/html/chart/time_axis.h"
#include "report/render/html/limits.h"
#include "report/render/html/section/sections.h"
#include "report/render/html/trend/page.h"
#include "report/render/html/wording.h"

static SectionWriter *const sections[] = {
    section_summary,   section_checks,       section_labels, section_comparison, section_errors,
    section_over_time, section_distribution, section_load,   section_details,    section_workers,
};

static RowList arrange_labels(const Report *report)
{
    RowList labels = {0};
    for (size_t i = 0; i < report->shown.count; i++)
        LIST_PUSH(&labels, report->shown.items[i]);
    if (labels.count > TABLE_ROW_LIMIT)
        rows_arrange(&labels, &report->settings->basis, report->settings->sort, labels.count);
    return labels;
}

/* What tells the browser's tabs apart comes first. */
static Text title_of(Html *html, const Report *report)
{
    const Span span = report->overview.span;
    const Text start = span_is_empty(span)
                           ? TEXT("")
                           : spell_instant(&html->arena, span.first_start_us, " of %Y-%m-%d %H:%M");
    const char *verdict = report->verdict == VERDICT_FAIL ? "Failed: " : "Passed: ";
    return arena_printf(&html->arena, "%sLoad test%.*s", report->checks.count ? verdict : "",
                        TEXT_ARGS(start));
}

static bool write_report(const Report *report, FILE *out, Error *error)
{
    Html html = {.basis = &report->settings->basis};
    RunPage page = {report, time_track(&html, report), .labels = arrange_labels(report)};
    page.baseline_time = time_track_of_baseline(&html, report);
    page.details = section_details_prepare(&html, &page);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        sections[i](&html, &page);
    html_finish(&html, title_of(&html, report), out);
    free(page.labels.items);
    buffer_free(&page.details.entries);
    return true;
}

const Renderer html_renderer = {
    .name = "html",
    .file_ending = ".html",
    .sections = EVERY_SECTION & ~SECTION_BIT(SECTION_INTERVALS),
    .always =
        SECTION_BIT(SECTION_ERRORS) | SECTION_BIT(SECTION_CHART) | SECTION_BIT(SECTION_BY_THREADS),
    .chart_points = CHART_POINT_LIMIT,
    .chart_labels = CHART_LABEL_LIMIT,
    .write = write_report,
    .write_trend = trend_page_write,
};
