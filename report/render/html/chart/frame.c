#include "report/render/html/chart/frame.h"

#include "report/render/html/wording.h"

enum {
    GUTTER_PX = 24,
    TITLE_PX = 54,
    LEFT_PX = 44, /* for the names of the rules */
    TALL_PX = 230,
    SHORT_PX = 160,
    ABOVE_PX = 20, /* for the highlight's name */
    BELOW_PX = 26, /* for the ticks' names */
};

void frame_pairs_open(Html *html)
{
    html->is_in_pair = true;
    html->charts_in_pair = 0;
    html_put(html, "<div class=pairs>\n");
}

void frame_pairs_close(Html *html)
{
    html->is_in_pair = false;
    html_put(html, "<br clear=all></div>\n");
}

/* As a table's head, the title stays with its plot on paper. Floating tables wrap on a phone. */
void frame_open(Html *html, const char *title, const char *subtitle)
{
    html_printf(html,
                "<table class=chart role=none %scellspacing=0 cellpadding=0>"
                "<thead><tr><td colspan=2 height=%d valign=bottom><b>%s</b> <small>",
                html->is_in_pair ? "align=left " : "", TITLE_PX, title);
    html_toned(html, TONE_MUTED, text_of(subtitle));
    html_put(html, "</small><br><small>");
}

void frame_legend_entry(Html *html, const char *sample, Text name)
{
    enum { NAME_LIMIT = 32 };
    html_printf(html, "<nobr><svg width=16 height=10 aria-hidden=true>%s</svg> ", sample);
    const Text shown = spell_shortened(&html->arena, name, NAME_LIMIT);
    html_text(html, shown);
    html_put(html, "&ensp;</nobr>\n");
}

static void draw_highlight(Html *html, Highlight highlight)
{
    const double from = 100 * highlight.from, to = 100 * highlight.to;
    if (to > from)
        html_printf(html,
                    "<rect x=%.2f%% width=%.2f%% height=100%% fill=" COLOUR_GREY " opacity=.1 />"
                    "<rect x=%.2f%% width=%.2f%% y=-2 height=2 fill=" COLOUR_GREY " />",
                    from, to - from, from, to - from);
    else
        html_printf(html,
                    "<line x1=%.2f%% x2=%.2f%% y1=-3 y2=100%% stroke=" COLOUR_GREY
                    " stroke-width=1.5 />",
                    from, to);
    const bool is_at_right = from > 50;
    html_printf(html, "<text x=%.2f%% y=-7 text-anchor=%s>%s</text>\n", is_at_right ? to : from,
                is_at_right ? "end" : "start", highlight.name);
}

void frame_plot_open(Html *html, const char *title, const Axis *axis, bool is_tall)
{
    const int height_px = is_tall ? TALL_PX : SHORT_PX;
    const int width_px = html->is_in_pair ? (PAGE_WIDTH_PX - GUTTER_PX) / 2 : PAGE_WIDTH_PX;
    html_printf(html,
                "&nbsp;</small><tbody><tr><td class=spacer><svg width=%d height=1 /><td "
                "class=frame width=%d>",
                LEFT_PX, width_px - LEFT_PX);
    html_printf(html,
                "<svg width=100%% height=%d overflow=visible role=img "
                "aria-label='%s' font-size=11 fill=" COLOUR_MUTED ">\n"
                "<svg class=plot data-axis=%u y=%d height=%d overflow=visible>\n",
                ABOVE_PX + height_px + BELOW_PX, title, axis->id, ABOVE_PX, height_px);
    if (axis->highlight.name)
        draw_highlight(html, axis->highlight);
}

void frame_rule(Html *html, double at, const char *name)
{
    const double y = 100 * (1 - at);
    html_printf(html,
                "<line x2=100%% y1=%.1f%% y2=%.1f%% stroke=" COLOUR_GREY " opacity=.22 />"
                "<text x=-5 y=%.1f%% dy=4 text-anchor=end>%s</text>\n",
                y, y, y, name);
}

static void draw_ticks(Html *html, const Axis *axis, bool are_minor)
{
    for (const Tick *tick = axis->ticks; tick < axis->ticks + axis->tick_count; tick++) {
        if (tick->is_minor != are_minor)
            continue;
        const double x = 100 * tick->at;
        html_printf(html, "<rect x=%.2f%% width=1 height=4 /><text x=%.2f%% y=17 text-anchor=%s>",
                    x, x, tick_is_at_edge(tick) ? "end" : "middle");
        html_text(html, tick->name);
        html_put(html, "</text>\n");
    }
}

/* A query for the width that needs no CSS. The SVG clips to the plot's width less ROOMY_PLOT_PX,
 * blown up 128 times: to nothing in a narrow plot, and to more than all of a wide one. The inner
 * transform undoes the outer. */
static void draw_minor_ticks(Html *html, const Axis *axis)
{
    html_printf(html,
                "<g transform='scale(128 1) translate(-%d)'><svg height=%d>"
                "<g transform='translate(%d) scale(.0078125 1)'>\n",
                ROOMY_PLOT_PX, BELOW_PX, ROOMY_PLOT_PX);
    draw_ticks(html, axis, true);
    html_put(html, "</g></svg></g>");
}

void frame_close(Html *html, const Axis *axis)
{
    html_put(html, "<svg y=100% overflow=visible><rect width=100% height=1 opacity=.6 />\n");
    draw_ticks(html, axis, false);
    draw_minor_ticks(html, axis);
    html_put(html, "</svg></svg></svg>");
    if (html->is_in_pair && html->charts_in_pair++ % 2 == 0)
        html_printf(html, "<td class=spacer width=%d></table>\n", GUTTER_PX);
    else
        html_put(html, html->is_in_pair ? "</table><br clear=all>\n" : "</table>\n");
}
