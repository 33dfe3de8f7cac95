/* The sections of a run's page. Each is one file, and writes nothing if it has nothing to show. */
#pragma once

#include "report/render/html/chart/axis.h"
#include "report/render/html/details.h"
#include "report/report.h"

/* What the sections share. */
typedef struct {
    const Report *report;
    Track time, baseline_time; /* zeroed if there is no such run, or no sample is dated */
    RowList labels;            /* those to show; the busiest first, if some will not fit */
    DetailsList details;       /* of the first of the series' labels */
} RunPage;

typedef void SectionWriter(Html *html, const RunPage *page);

SectionWriter section_summary, section_checks, section_labels, section_comparison, section_errors,
    section_over_time, section_distribution, section_load, section_details, section_workers;

DetailsList section_details_prepare(Html *html, const RunPage *page);
