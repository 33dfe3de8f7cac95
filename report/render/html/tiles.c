#include "report/render/html/tiles.h"

#include "report/comparison.h"
#include "report/render/html/chart/marks.h"
#include "report/render/html/wording.h"

enum { TILE_COUNT = 6, TIME_TILE_COUNT = 3, SPARK_LEAST_STOPS = 5 };

typedef struct {
    const char *name;
    Figure figure;
    const char *colour;
    const char *caption;
} Tile;

static void write_value(Html *html, const Headline *headline, Figure figure)
{
    const NumberText value = spell_figure(headline->now, html->basis, figure);
    const int size_px = value.size <= 7 ? 27 : value.size <= 10 ? 22 : 16;
    html_printf(html,
                "<text class=value x=16 y=56 font-size=%d font-weight=600 fill=currentColor>%s"
                "<tspan dx=3 font-size=13 font-weight=400>%s</tspan></text>\n",
                size_px, value.size ? value.text : "–",
                value.size ? spell_unit(figure_unit(figure)) : "");
}

static void write_change(Html *html, const Headline *headline, Figure figure)
{
    const double change =
        pairing_change(&(Pairing){.before = headline->before, headline->now}, html->basis, figure);
    if (isnan(change))
        return;
    const ToneColours tone = tone_colours(tone_of_change(change, figure));
    html_printf(html, "<tspan class=%s fill=%s font-weight=600>%s</tspan> ", tone.name, tone.ink,
                number_change(change).text);
    if (isfinite(change))
        html_printf(html, "from %s", spell_figure(headline->before, html->basis, figure).text);
}

static void write_tile(Html *html, const Headline *headline, Tile tile)
{
    const bool has_spark =
        headline->track.axis && headline->track.axis->stop_count >= SPARK_LEAST_STOPS;
    const int height_px = has_spark ? 124 : 92;
    html_printf(html,
                "<svg class=tile width=%d height=%d font-size=12 fill=" COLOUR_MUTED ">"
                "<rect x=2%% y=2 width=96%% height=%d rx=8 fill=" COLOUR_PANEL " />\n"
                "<text x=16 y=25 font-weight=600>%s</text>\n",
                PAGE_WIDTH_PX / TILE_COUNT, height_px, height_px - 4, tile.name);
    write_value(html, headline, tile.figure);
    html_put(html, "<text x=16 y=75>");
    if (headline->before)
        write_change(html, headline, tile.figure);
    else
        html_put(html, tile.caption);
    html_put(html, "</text>\n");
    if (has_spark) {
        canvas_open(html, "x=9% y=86 width=82% height=26");
        marks_draw_spark(html, headline->track, tile.figure, tile.colour);
        canvas_close(html);
    }
    html_put(html, "</svg>");
}

static Tile tile_of_time(Html *html, Figure figure, const char *caption)
{
    const bool is_numbered = figure.kind == FIGURE_PERCENTILE && figure.percentile != PERCENT(50);
    const Text name = arena_printf(&html->arena, "%s %s", spell_title(figure).text,
                                   is_numbered ? "percentile" : "time");
    return (Tile){name.data, figure, COLOUR_BLUE, caption};
}

/* "max 240 ms", or nothing if it is not known. */
static const char *caption_of_time(Html *html, const Row *row, FigureKind kind)
{
    const Figure figure = {kind, 0};
    const NumberText value = spell_figure(row, html->basis, figure);
    return value.size
               ? arena_printf(&html->arena, "%s %s ms", figure_name(figure).text, value.text).data
               : "";
}

static void write_times(Html *html, const Headline *headline)
{
    const PercentileList picked = percentile_list_pick(html->basis->percentiles, TIME_TILE_COUNT);
    const char *captions[TIME_TILE_COUNT] = {caption_of_time(html, headline->now, FIGURE_MEAN), "",
                                             caption_of_time(html, headline->now, FIGURE_MAX)};
    if (picked.count < TIME_TILE_COUNT)
        write_tile(html, headline, tile_of_time(html, (Figure){FIGURE_MEAN, 0}, ""));
    for (size_t i = 0; i < picked.count; i++)
        write_tile(html, headline,
                   tile_of_time(html, (Figure){FIGURE_PERCENTILE, picked.items[i]},
                                picked.count == TIME_TILE_COUNT ? captions[i] : ""));
    if (picked.count < TIME_TILE_COUNT - 1)
        write_tile(html, headline, tile_of_time(html, (Figure){FIGURE_MAX, 0}, ""));
}

void tiles_write(Html *html, const Headline *headline)
{
    Arena *arena = &html->arena;
    const Overview *overview = headline->overview;
    const char *runtime =
        overview->runtime_us
            ? arena_printf(arena, "in %s", number_duration(overview->runtime_us).text).data
            : "";
    const char *threads = overview->threads ? arena_printf(arena, "up to %s thread%s",
                                                           spell_count(overview->threads).text,
                                                           spell_plural(overview->threads))
                                                  .data
                                            : "";
    const char *failed =
        arena_printf(arena, "%s failed", spell_count(headline->now->errors).text).data;
    html_put(html, "<p class=tiles>");
    write_tile(html, headline, (Tile){"Requests", {FIGURE_REQUESTS, 0}, COLOUR_GREY, runtime});
    write_tile(html, headline, (Tile){"Throughput", {FIGURE_TPS, 0}, COLOUR_BLUE, threads});
    write_tile(html, headline,
               (Tile){"Errors", {FIGURE_ERROR_PERCENT, 0}, COLOUR_VERMILION, failed});
    write_times(html, headline);
    html_put(html, "</p>\n");
}
