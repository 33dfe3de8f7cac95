#include "report/render/html/chart/heat_map.h"

#include "report/render/html/chart/bands.h"
#include "report/render/html/chart/frame.h"
#include "report/render/html/chart/marks.h"
#include "report/render/html/wording.h"

/* Each is darker than the last, so the order survives colour blindness and a grey print. */
static const char *const shades[] = {"#d3eccf", "#b0dfc2", "#86cfbf", "#59bac3", "#35a1c2",
                                     "#2283b9", "#2362a8", "#244394", "#172b72"};

/* A power below 1 lifts small counts, so that a few slow requests show beside millions. No
 * requests give a shade past the last. */
static size_t shade_of(uint64_t count, uint64_t highest)
{
    const size_t shade_count = COUNT_OF(shades);
    if (!count)
        return shade_count;
    const double share = highest > 1 ? (double)(count - 1) / (double)(highest - 1) : 1;
    return MIN((size_t)(pow(share, 0.4) * (double)shade_count), shade_count - 1);
}

static uint64_t highest_count(const Series *series)
{
    uint64_t highest = 0;
    for (size_t i = 0; i < series->point_count; i++) {
        for (size_t band = 0; band < series->bands.count; band++)
            highest = MAX(highest, series->points[i].band_counts[band]);
    }
    return highest;
}

/* Neighbours in a band that have the same shade share a box. */
static void draw_shade(Html *html, const Series *series, const Axis *axis, const uint8_t *cells,
                       size_t shade)
{
    const size_t width = series->point_count;
    html_printf(html, "<path fill=%s d='", shades[shade]);
    for (size_t band = 0; band < series->bands.count; band++) {
        const uint8_t *row = cells + band * width;
        for (size_t first = 0, end; first < width; first = end) {
            end = first + 1;
            while (end < width && row[end] == row[first] && !axis->stops[end].follows_gap)
                end++;
            if (row[first] == shade)
                canvas_box(html, axis->stops[first].from, axis->stops[end - 1].to,
                           band_place(&series->bands, band), band_place(&series->bands, band + 1));
        }
    }
    html_put(html, "'/>\n");
}

static void draw_cells(Html *html, const Series *series, const Axis *axis, uint64_t highest)
{
    uint8_t *cells = html_new(html, series->bands.count, series->point_count);
    for (size_t band = 0; band < series->bands.count; band++) {
        for (size_t i = 0; i < series->point_count; i++)
            cells[band * series->point_count + i] =
                (uint8_t)shade_of(series->points[i].band_counts[band], highest);
    }
    canvas_open(html, "class=heat shape-rendering=crispEdges");
    for (size_t shade = 0; shade < COUNT_OF(shades); shade++)
        draw_shade(html, series, axis, cells, shade);
    canvas_close(html);
}

static void write_legend(Html *html, uint64_t highest)
{
    enum { SHADE_PX = 14 };
    html_printf(html, "1 <svg class=heat width=%zu height=10 aria-hidden=true>",
                COUNT_OF(shades) * SHADE_PX);
    for (size_t shade = 0; shade < COUNT_OF(shades); shade++)
        html_printf(html, "<rect x=%zu width=%d height=10 fill=%s />", shade * SHADE_PX, SHADE_PX,
                    shades[shade]);
    html_printf(html, "</svg> %s request%s", spell_count(highest).text, spell_plural(highest));
}

static void publish_bands(Html *html, const Series *series, Axis *axis)
{
    double *counts = html_new(html, series->point_count, sizeof *counts);
    for (size_t band = 0; band < series->bands.count; band++) {
        for (size_t i = 0; i < series->point_count; i++)
            counts[i] = (double)series->points[i].band_counts[band];
        marks_publish(html, &(Plot){band_name(&html->arena, &series->bands, band), MARK_AREA,
                                    "transparent", UNIT_COUNT, axis, counts});
    }
}

void heat_map_draw(Html *html, const Series *series, Axis *axis)
{
    const Bands *bands = &series->bands;
    const uint64_t highest = highest_count(series);
    if (!highest)
        return;
    axis_publish(html, axis);
    frame_open(html, "Heat map", "requests by response time");
    write_legend(html, highest);
    frame_plot_open(html, "Heat map", axis, true);
    draw_cells(html, series, axis, highest);
    const Ruler ruler = ruler_of_bands(bands);
    for (size_t i = 0; i < ruler.count; i++)
        frame_rule(html, ruler.places[i], ruler.names[i].text);
    publish_bands(html, series, axis);
    frame_close(html, axis);
}
