#include "report/render/html/chart/code_chart.h"

#include "common/intern.h"

enum { CODE_LIMIT = 6 };

/* Cool to warm. HTTP's good codes take them from the front, and all others from the back. */
static const char *const colours[CODE_LIMIT] = {COLOUR_BLUE,   COLOUR_SKY,    COLOUR_GREEN,
                                                COLOUR_PURPLE, COLOUR_ORANGE, COLOUR_VERMILION};

typedef LIST(KeyCount) CodeList;

static int compare_by_count(const void *left, const void *right)
{
    const KeyCount *a = left, *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : text_compare(a->code, b->code);
}

/* Of the whole track, which may reach beyond the period that the report's rows cover. */
static CodeList rank_codes(Track track)
{
    InternTable seen = {0};
    CodeList codes = {0};
    for (size_t i = 0; i < track.axis->stop_count; i++) {
        const KeyCounts *counts = &track.rows[i]->cell->codes;
        for (const KeyCount *key = counts->items; key < counts->items + counts->count; key++) {
            const uint32_t id = intern(&seen, key->code);
            if (id >= codes.count)
                LIST_PUSH(&codes, (KeyCount){.code = key->code});
            codes.items[id].count = add_saturating(codes.items[id].count, key->count);
        }
    }
    intern_free(&seen);
    LIST_SORT(&codes, compare_by_count);
    return codes;
}

static uint64_t count_of_code(const Row *row, Text code)
{
    const KeyCounts *counts = &row->cell->codes;
    for (size_t i = 0; i < counts->count; i++) {
        if (text_equal(counts->items[i].code, code))
            return counts->items[i].count;
    }
    return 0;
}

/* A line breaks off where its code did not occur. */
static Plot plot_counts(Html *html, Track track, const uint64_t *counts, Text name,
                        const char *colour)
{
    double *rates = html_new(html, track.axis->stop_count, sizeof *rates);
    for (size_t i = 0; i < track.axis->stop_count; i++)
        rates[i] = counts[i] ? row_rate_of(track.rows[i], counts[i]) : NAN;
    return (Plot){name, MARK_LINE, colour, UNIT_RATE, track.axis, rates};
}

Chart chart_of_codes(Html *html, Track track)
{
    Chart chart = {"Response codes", "responses a second", .scaling = SCALING_BY_RANGE,
                   .needs_legend = true};
    const size_t stop_count = track.axis->stop_count;
    uint64_t *counts = html_new(html, stop_count, sizeof *counts);
    uint64_t *others = html_new(html, stop_count, sizeof *others);
    for (size_t i = 0; i < stop_count; i++)
        others[i] = track.rows[i]->requests;

    const CodeList codes = rank_codes(track);
    size_t cool = 0, warm = CODE_LIMIT;
    for (size_t rank = 0; rank < codes.count && cool < warm; rank++) {
        const Text code = codes.items[rank].code;
        if (!code.size)
            continue;
        for (size_t i = 0; i < stop_count; i++) {
            counts[i] = count_of_code(track.rows[i], code);
            others[i] -= MIN(counts[i], others[i]);
        }
        const bool is_good = code.size == 3 && code.data[0] >= '1' && code.data[0] <= '3';
        chart_add(&chart,
                  plot_counts(html, track, counts, code, colours[is_good ? cool++ : --warm]));
    }
    if (chart.plot_count)
        chart_add(&chart, plot_counts(html, track, others, TEXT("Other"), COLOUR_GREY));
    free(codes.items);
    return chart;
}
