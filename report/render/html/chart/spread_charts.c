#include "report/render/html/chart/spread_charts.h"

#include "report/render/html/chart/bands.h"
#include "report/render/html/wording.h"

enum { CURVE_STEPS = 5, HISTOGRAM_BANDS = 40 };

/* Of the maximum to the median. Beyond it, a linear scale would show nothing but the tail. */
#define LONG_TAIL_RATIO 100

/* How far out in the tail a point lies: 1 for 90%, 2 for 99%. The maximum ends the curve. */
static double nines_of(const CurvePoint *point)
{
    return point->fraction < 1 ? -log10(1 - point->fraction) : log10(2 * (double)point->count);
}

static double nines_reached(Curve curve)
{
    return curve.count ? nines_of(&curve.items[curve.count - 1]) : 0;
}

static Text name_percentile(Arena *arena, double nines, int extra_decimals)
{
    const int decimals = MAX((int)ceil(nines) - 2 + extra_decimals, 0);
    return arena_printf(arena, "%.*f%%", decimals, 100 - 100 * pow(10, -nines));
}

static Plot plot_curve(Html *html, Curve curve, double reach, Mark mark, const char *colour)
{
    Axis *axis = axis_new(html, curve.count);
    double *values = html_new(html, curve.count, sizeof *values);
    for (size_t i = 0; i < curve.count; i++) {
        const CurvePoint *point = &curve.items[i];
        const double nines = nines_of(point);
        axis->stops[i] =
            (Stop){nines / reach, nines / reach,
                   .name = point->fraction < 1 ? name_percentile(&html->arena, nines, 1)
                                               : TEXT("Maximum")};
        values[i] = point->value_ms;
    }
    return (Plot){TEXT("Response time"), mark, colour, UNIT_MS, axis, values};
}

static void add_tail_ticks(Html *html, Axis *axis, double reach)
{
    axis_add_tick(axis, 0, TEXT("0%"));
    if (reach < 3)
        axis_add_tick(axis, log10(2) / reach, TEXT("50%"));
    for (int nines = 1; nines <= reach; nines++)
        axis_add_tick(axis, nines / reach, name_percentile(&html->arena, nines, 0));
}

Chart chart_of_tail(Html *html, Meter *meter, const Row *now, const Row *before)
{
    Chart chart = {"Percentiles", "out to the slowest request", .scaling = SCALING_LINEAR};
    const Curve curve = curve_measure(meter, html->basis, now->cell, CURVE_STEPS);
    if (!curve.count)
        return chart;
    const double middle_ms = curve.items[MIN(CURVE_STEPS, curve.count - 1)].value_ms;
    if (curve.items[curve.count - 1].value_ms > LONG_TAIL_RATIO * middle_ms)
        chart.scaling = SCALING_LOGARITHMIC;
    const Curve old =
        before ? curve_measure(meter, html->basis, before->cell, CURVE_STEPS) : (Curve){0};
    const double reach = fmax(nines_reached(curve), nines_reached(old));
    chart_add(&chart, plot_curve(html, curve, reach, MARK_LINE, COLOUR_BLUE));
    chart_add(&chart, plot_curve(html, old, reach, MARK_DASHES, COLOUR_MUTED));
    add_tail_ticks(html, chart.plots[0].axis, reach);
    free(curve.items);
    free(old.items);
    return chart;
}

Chart chart_of_histogram(Html *html, Meter *meter, const Row *row)
{
    Chart chart = {"Histogram", "requests by response time", .is_tall = false};
    const Distribution distribution = cell_distribution(meter, html->basis, row->cell);
    const Bands bands = bands_for(distribution, HISTOGRAM_BANDS);
    if (!bands.count)
        return chart;
    uint64_t counts[BAND_LIMIT];
    bands_count(&bands, distribution, counts);
    Axis *axis = axis_of_slots(html, bands.count);
    double *values = html_new(html, bands.count, sizeof *values);
    for (size_t i = 0; i < bands.count; i++) {
        axis->stops[i].name = band_name(&html->arena, &bands, i);
        values[i] = (double)counts[i];
    }
    const Ruler ruler = ruler_of_bands(&bands);
    for (size_t i = 0; i < ruler.count; i++)
        axis_add_tick(axis, ruler.places[i], arena_copy(&html->arena, NUMBER_TEXT(ruler.names[i])));
    chart_add(&chart, (Plot){TEXT("Requests"), MARK_AREA, COLOUR_SKY, UNIT_COUNT, axis, values});
    return chart;
}
