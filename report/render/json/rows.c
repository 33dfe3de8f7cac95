#include "report/render/json/rows.h"

void json_rows_prepare(JsonRows *form, const ReportSettings *settings)
{
    *form = (JsonRows){.basis = &settings->basis};
    for (Figure figure = {0}; figure.kind < FIGURE_PERCENTILE; figure.kind++) {
        json_add_column(&form->figures, figure, figure_name(figure).text);
        /* The rows of single windows leave out the rarer figures, unless --wide asks for them. */
        if (figure.kind < FIGURE_STDDEV || settings->is_wide)
            json_add_column(&form->window_figures, figure, figure_name(figure).text);
    }
    for (size_t i = 0; i < settings->basis.percentiles.count; i++) {
        const Figure figure = {FIGURE_PERCENTILE, settings->basis.percentiles.items[i]};
        json_add_column(&form->percentiles, figure, percentile_format(figure.percentile).text);
    }
}

void json_row(Json *json, const JsonRows *form, const char *key, const Row *row, bool is_of_window)
{
    const Basis *basis = form->basis;
    json_open(json, key, '{', JSON_INLINE);
    json_text(json, "label", row->cell->label);
    json_figures(json, is_of_window ? &form->window_figures : &form->figures, row, basis);
    json_open(json, "percentiles", '{', JSON_INLINE);
    json_figures(json, &form->percentiles, row, basis);
    json_close(json, '}');
    if (!form->has_no_codes)
        json_codes(json, row->cell);
    json_close(json, '}');
}

void json_overview(Json *json, const Overview *overview)
{
    json_open(json, "summary", '{', JSON_LINES);
    json_span(json, overview->span);
    json_number(json, "runtime_s", number_seconds(overview->runtime_us));
    json_count(json, "samples", overview->samples);
    json_count(json, "threads", overview->threads);
    json_count(json, "workers", overview->workers);
    json_count(json, "skipped_rows", overview->skipped_rows);
    json_bool(json, "incomplete", overview->trailer.is_incomplete);
    json_open(json, "skipped_by_cause", '{', JSON_INLINE);
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++) {
        if (overview->trailer.skipped[cause])
            json_count(json, skip_cause_name(cause), overview->trailer.skipped[cause]);
    }
    json_close(json, '}');
    json_text(json, "metric", text_of(metric_name(overview->metric)));
    json_number(json, "interval_s", number_seconds(overview->interval_us));
    json_open(json, "windows", '{', JSON_INLINE);
    json_span(json, overview->windows.to_us
                        ? (Span){overview->windows.from_us, overview->windows.to_us}
                        : SPAN_EMPTY);
    json_close(json, '}');
    json_close(json, '}');
}
