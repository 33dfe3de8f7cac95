#include "report/render/html/details.h"

#include "report/render/html/limits.h"
#include "report/render/html/wording.h"

DetailsList details_begin(Html *html)
{
    const DetailsList list = {html->body, 0};
    html->body = (Buffer){0};
    return list;
}

void details_end(Html *html, DetailsList *list)
{
    const Buffer entries = html->body;
    html->body = list->entries;
    list->entries = entries;
}

bool details_have_room(const Html *html)
{
    return html->body.size < DETAILS_SIZE_LIMIT;
}

static void write_digest(Html *html, const Row *row)
{
    html_printf(html, "%s request%s", spell_count(row->requests).text, spell_plural(row->requests));
    const PercentileList picked = percentile_list_pick(html->basis->percentiles, 2);
    for (size_t i = 0; i < picked.count; i++) {
        const Figure figure = {FIGURE_PERCENTILE, picked.items[i]};
        const NumberText time = spell_figure(row, html->basis, figure);
        if (time.size)
            html_printf(html, " · %s %s&nbsp;ms", figure_name(figure).text, time.text);
    }
    if (row->errors)
        html_printf(html, " · %s%%&nbsp;failed",
                    spell_figure(row, html->basis, (Figure){FIGURE_ERROR_PERCENT, 0}).text);
}

/* A browser unfolds an entry when a link leads to something inside it. */
void details_open(Html *html, size_t number, Text label, const Row *row)
{
    html_put(html, "<details class=label><summary><b>");
    html_words(html, label);
    html_put(html, "</b>&ensp;<small>");
    html_tone_open(html, TONE_MUTED);
    if (row)
        write_digest(html, row);
    html_tone_close(html);
    html_printf(html, "</small></summary>\n<div id=label-%zu>", number);
}

void details_close(Html *html)
{
    html_put(html, "</div></details><hr size=1 color=" COLOUR_RULE ">\n");
}

void details_link(Html *html, size_t number, size_t count, Text label)
{
    if (number < count)
        html_printf(html, "<a href=#label-%zu>", number);
    html_words(html, label);
    html_put(html, number < count ? "</a>" : "");
}

void details_write_section(Html *html, const DetailsList *list, size_t label_count,
                           const char *choice)
{
    html_section_open(html, "details", "Each label");
    if (list->count < label_count)
        html_remark(html, arena_printf(&html->arena,
                                       "Only %zu of the %s labels have charts, taken from %s; "
                                       "--include or --sort chooses others.",
                                       list->count, spell_count(label_count).text, choice));
    buffer_append(&html->body, buffer_text(&list->entries));
    html_column_close(html);
}
