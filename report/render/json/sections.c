#include "report/render/json/sections.h"

#include "report/comparison.h"

enum { JSON_HISTOGRAM_BANDS = 60 };

static void write_pairing(Json *json, const JsonRows *form, const char *key, const Pairing *pairing)
{
    const Basis *basis = form->basis;
    json_open(json, key, '{', JSON_INLINE);
    json_text(json, "label", pairing->label);
    json_text(json, "status", text_of(pairing_status(pairing)));
    if (pairing->before)
        json_row(json, form, "before", pairing->before, false);
    else
        json_raw(json, "before", TEXT(""));
    json_open(json, "change_percent", '{', JSON_INLINE);
    for (size_t i = 0; i < FIGURE_PERCENTILE + basis->percentiles.count; i++) {
        const Figure figure =
            i < FIGURE_PERCENTILE
                ? (Figure){(FigureKind)i, 0}
                : (Figure){FIGURE_PERCENTILE, basis->percentiles.items[i - FIGURE_PERCENTILE]};
        json_value(json, figure_name(figure).text, pairing_change(pairing, basis, figure),
                   UNIT_PERCENT);
    }
    json_close(json, '}');
    json_close(json, '}');
}

static void write_baseline(Json *json, const JsonRows *form, const Report *report)
{
    const PairingList *pairings = &report->pairings;
    json_open(json, "baseline", '{', JSON_LINES);
    json_overview(json, &report->baseline->overview);
    json_open(json, "labels", '[', JSON_LINES);
    for (size_t i = 0; i + 1 < pairings->count; i++)
        write_pairing(json, form, NULL, &pairings->items[i]);
    json_close(json, ']');
    write_pairing(json, form, "all", &pairings->items[pairings->count - 1]);
    json_close(json, '}');
}

static void write_failures(Json *json, const JsonRows *form, const Report *report)
{
    json_open(json, "errors", '[', JSON_LINES);
    for (size_t i = 0; i < report->failures.count; i++) {
        const Failure *failure = &report->failures.items[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_text(json, "label", failure->row->cell->label);
        json_text(json, "code", failure->code);
        json_text(json, "message", failure->message);
        json_count(json, "count", failure->count);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_workers(Json *json, const JsonRows *form, const Report *report)
{
    json_open(json, "workers", '[', JSON_LINES);
    for (size_t i = 0; i < report->fleet.count; i++) {
        const FleetMember *member = &report->fleet.members[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_text(json, "name", member->name);
        json_count(json, "samples", member->worker->samples);
        json_count(json, "errors", member->worker->failures);
        json_count(json, "threads", member->threads);
        json_span(json, member->worker->span);
        json_text(json, "trouble", member->trouble);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_histogram(Json *json, const JsonRows *form, const Report *report)
{
    const Distribution distribution =
        cell_distribution(report->meter, &report->settings->basis, report->rows.all.cell);
    const Bands bands = bands_for(distribution, JSON_HISTOGRAM_BANDS);
    uint64_t counts[BAND_LIMIT];
    bands_count(&bands, distribution, counts);
    json_open(json, "histogram", '[', JSON_LINES);
    for (size_t i = 0; i < bands.count; i++) {
        json_open(json, NULL, '{', JSON_INLINE);
        json_value(json, "from", ms_of((double)bands.edges_us[i]), UNIT_MS);
        json_value(json, "below", ms_of((double)bands.edges_us[i + 1]), UNIT_MS);
        json_count(json, "count", counts[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_chart(Json *json, const JsonRows *form, const Report *report)
{
    json_open(json, "chart", '[', JSON_LINES);
    for (size_t i = 0; i < report->series.point_count; i++) {
        const Point *point = &report->series.points[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_span(json, (Span){point->start_us, point->end_us});
        json_count(json, "threads", point->threads);
        json_bool(json, "selected", point->is_selected);
        json_row(json, form, "all", &point->all, true);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_capacity(Json *json, const JsonRows *form, const Report *report)
{
    const Capacity *capacity = &report->capacity;
    json_open(json, "by_threads", '{', JSON_LINES);
    json_number(json, "knee_threads",
                capacity->knee ? number_count(capacity->knee->threads) : (NumberText){0});
    json_text(json, "finding", capacity->finding);
    json_open(json, "levels", '[', JSON_LINES);
    for (size_t i = 0; i < capacity->level_count; i++) {
        const Level *level = &capacity->levels[i];
        json_open(json, NULL, '{', JSON_INLINE);
        json_count(json, "threads", level->threads);
        json_count(json, "least_threads", level->least_threads);
        json_number(json, "duration_s", number_seconds(level->duration_us));
        json_row(json, form, "all", &level->all, false);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void json_sections(Json *json, const JsonRows *form, const Report *report)
{
    static void (*const sections[SECTION_COUNT])(Json *, const JsonRows *, const Report *) = {
        [SECTION_ERRORS] = write_failures,     [SECTION_WORKERS] = write_workers,
        [SECTION_HISTOGRAM] = write_histogram, [SECTION_CHART] = write_chart,
        [SECTION_BY_THREADS] = write_capacity,
    };
    if (report->baseline)
        write_baseline(json, form, report);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        if (sections[section] && report->settings->sections[section])
            sections[section](json, form, report);
    }
}
