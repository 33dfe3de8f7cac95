#include "report/render/html/chart/marks.h"

#include "report/render/html/wording.h"

enum { FEW_STOPS = 40 };

/* Steps are relative, as that halves the size of a path. */
typedef struct {
    Html *html;
    long x, y;
} Pen;

static long x_of(double place)
{
    return lround(place * CANVAS_WIDTH);
}

static long y_of(double place)
{
    return lround((1 - place) * CANVAS_HEIGHT);
}

static void put_step(Html *html, const char *before, long step)
{
    html_put(html, before);
    html_put(html, step < 0 ? "-" : "");
    html_put(html, number_count((uint64_t)labs(step)).text);
}

/* `command` is "m" or "l". */
static void pen_go(Pen *pen, const char *command, long x, long y)
{
    put_step(pen->html, command, x - pen->x);
    put_step(pen->html, y < pen->y ? "" : " ", y - pen->y);
    *pen = (Pen){pen->html, x, y};
}

/* Up or down, and then to the right. */
static void pen_climb(Pen *pen, long y, long x)
{
    if (y != pen->y)
        put_step(pen->html, "v", y - pen->y);
    if (x != pen->x)
        put_step(pen->html, "h", x - pen->x);
    *pen = (Pen){pen->html, x, y};
}

void canvas_open(Html *html, const char *attributes)
{
    html_printf(html,
                "<svg %s viewBox='0 0 %d %d' preserveAspectRatio=none overflow=visible fill=none "
                "stroke-linejoin=round>\n",
                attributes, CANVAS_WIDTH, CANVAS_HEIGHT);
}

void canvas_close(Html *html)
{
    html_put(html, "</svg>\n");
}

void canvas_box(Html *html, double left, double right, double bottom, double top)
{
    Pen pen = {html, 0, 0};
    pen_go(&pen, "M", x_of(left), y_of(bottom));
    pen_climb(&pen, y_of(top), x_of(right));
    pen_climb(&pen, y_of(bottom), pen.x);
    html_put(html, "z");
}

static bool has_value(const Plot *plot, size_t stop)
{
    return stop < plot->axis->stop_count && !isnan(plot->values[stop]);
}

static bool joins_previous(const Plot *plot, size_t stop)
{
    return has_value(plot, stop) && has_value(plot, stop - 1) &&
           !plot->axis->stops[stop].follows_gap;
}

static void open_stroke(Html *html, const Plot *plot, const char *attributes)
{
    html_printf(html, "<path stroke=%s %s vector-effect=non-scaling-stroke d='", plot->colour,
                attributes);
}

/* A dot is a stroke of no length with round ends, as a circle would stretch with the canvas. */
static void draw_dots(Html *html, const Plot *plot, const Scale *scale, bool is_everywhere)
{
    Pen pen = {0};
    for (size_t i = 0; i < plot->axis->stop_count; i++) {
        const bool is_alone = !joins_previous(plot, i) && !joins_previous(plot, i + 1);
        if (!has_value(plot, i) || !(is_everywhere || is_alone))
            continue;
        if (!pen.html)
            open_stroke(html, plot,
                        is_everywhere ? "stroke-width=6 stroke-linecap=round"
                                      : "stroke-width=3.5 stroke-linecap=round");
        pen.html = html;
        pen_go(&pen, "m", x_of(stop_middle(&plot->axis->stops[i])),
               y_of(scale_place(scale, plot->values[i])));
        html_put(html, "h.01");
    }
    html_put(html, pen.html ? "'/>\n" : "");
}

void marks_draw_line(Html *html, const Plot *plot, const Scale *scale, bool may_have_dots)
{
    const bool is_dashed = plot->mark == MARK_DASHES;
    open_stroke(html, plot,
                is_dashed ? "stroke-width=1.25 stroke-dasharray='4 3'" : "stroke-width=1.75");
    Pen pen = {html, 0, 0};
    for (size_t i = 0; i < plot->axis->stop_count; i++) {
        if (has_value(plot, i))
            pen_go(&pen, joins_previous(plot, i) ? "l" : "m",
                   x_of(stop_middle(&plot->axis->stops[i])),
                   y_of(scale_place(scale, plot->values[i])));
    }
    html_put(html, "'/>\n");
    draw_dots(html, plot, scale,
              may_have_dots && !is_dashed && plot->axis->stop_count <= FEW_STOPS);
}

/* `inset` is the share of a stop that stays empty on each side. */
static void draw_steps(Html *html, const Plot *plot, const double *tops, const Scale *scale,
                       double inset)
{
    const Axis *axis = plot->axis;
    html_printf(html, "<path fill=%s d='M0 %d", plot->colour, CANVAS_HEIGHT);
    Pen pen = {html, 0, CANVAS_HEIGHT};
    for (size_t i = 0; i < axis->stop_count; i++) {
        const Stop *stop = &axis->stops[i];
        const double margin = (stop->to - stop->from) * inset;
        if (x_of(stop->from + margin) > pen.x)
            pen_climb(&pen, CANVAS_HEIGHT, x_of(stop->from + margin));
        /* What is not zero must show. */
        const long top = MIN(y_of(scale_place(scale, tops[i])), CANVAS_HEIGHT - 2);
        pen_climb(&pen, plot->values[i] > 0 ? top : CANVAS_HEIGHT, x_of(stop->to - margin));
    }
    pen_climb(&pen, CANVAS_HEIGHT, pen.x);
    html_put(html, "z'/>\n");
}

void marks_draw_area(Html *html, const Plot *plot, const double *tops, const Scale *scale)
{
    draw_steps(html, plot, tops, scale, plot->axis->stop_count <= FEW_STOPS ? 0.08 : 0);
}

void marks_draw_spark(Html *html, Track track, Figure figure, const char *colour)
{
    double *values = track_values(html, track, figure);
    Scale scale = {0};
    for (size_t i = 0; i < track.axis->stop_count; i++) {
        if (track.axis->stops[i].is_partial &&
            (figure.kind == FIGURE_TPS || figure.kind == FIGURE_REQUESTS))
            values[i] = NAN;
        scale.high = fmax(scale.high, values[i]);
    }
    const Plot plot = {.colour = colour, .axis = track.axis, .values = values};
    html_put(html, "<g opacity=.14>");
    draw_steps(html, &plot, values, &scale, 0);
    html_put(html, "</g>");
    marks_draw_line(html, &plot, &scale, false);
}

void marks_publish(Html *html, const Plot *plot)
{
    html_put(html, plot->mark == MARK_DASHES ? "<g data-name='Baseline: " : "<g data-name='");
    html_text(html, plot->name);
    html_printf(html, "' color=%s data-axis=%u data-unit='%s' data-values='", plot->colour,
                plot->axis->id, spell_unit(plot->unit));
    for (size_t i = 0; i < plot->axis->stop_count; i++) {
        html_put(html, i ? " " : "");
        html_put(html, spell_value(plot->values[i], plot->unit).text);
    }
    html_put(html, "'/>\n");
}
