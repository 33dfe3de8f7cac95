#include "report/render/html/document.h"

#include "common/unicode.h"
#include "common/version.h"
#include "report/render/html/assets.h"
#include "report/render/markup.h"
#include "report/render/page.h"

#define FONTS "-apple-system, Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif"

void *html_new(Html *html, size_t count, size_t item_size)
{
    return memset(arena_take(&html->arena, count * item_size), 0, count * item_size);
}

void html_text(Html *html, Text text)
{
    markup_append(&html->body, text);
}

void html_words(Html *html, Text text)
{
    enum { SHORT_WORD = 12, LONG_WORD = 28 };
    for (unsigned length = 0; text.size;) {
        int32_t code;
        const Text character = unicode_take(&text, &code);
        const bool is_joint = code == '/' || code == '?' || code == '&' || code == '_';
        if (length >= (is_joint ? SHORT_WORD : LONG_WORD)) {
            html_put(html, "<wbr>");
            length = 0;
        }
        length = code == ' ' ? 0 : length + 1;
        html_text(html, character);
    }
}

void html_tone_open(Html *html, Tone tone)
{
    html_printf(html, "<font class=%s color=%s>", tone_colours(tone).name, tone_colours(tone).ink);
}

void html_tone_close(Html *html)
{
    html_put(html, "</font>");
}

void html_toned(Html *html, Tone tone, Text text)
{
    html_tone_open(html, tone);
    html_words(html, text);
    html_tone_close(html);
}

void html_remark(Html *html, Text text)
{
    html_put(html, "<p class=remark><small>");
    html_toned(html, TONE_MUTED, text);
    html_put(html, "</small></p>\n");
}

void html_fold_open(Html *html, const char *classes, Text summary)
{
    html_printf(html, "<details class='%s'><summary><small>", classes);
    html_words(html, summary);
    html_put(html, "</small></summary>\n");
}

void html_fold_close(Html *html)
{
    html_put(html, "</details>\n");
}

/* A centred column that narrows with the window: a cell's width is only a wish, which makes it the
 * one maximum width that needs no CSS. Each column stands alone, so a wide table on a phone
 * stretches nothing else. */
static void open_column(Html *html)
{
    html_printf(html,
                "<table class=column role=none align=center cellspacing=0 cellpadding=0>"
                "<tr><td width=%d>\n",
                PAGE_WIDTH_PX);
}

void html_column_close(Html *html)
{
    html_put(html, "</table>\n");
}

void html_section_open(Html *html, const char *id, const char *title)
{
    buffer_printf(&html->menu, "<a href=#%s>%s</a>&emsp;\n", id, title);
    open_column(html);
    html_printf(html, "<h2 id=%s><br>%s</h2>\n", id, title);
}

void html_heading_open(Html *html, Text title, Text subtitle)
{
    open_column(html);
    html_put(html, "<h1>");
    html_words(html, title);
    html_put(html, "</h1>\n<p class=subtitle>");
    html_toned(html, TONE_MUTED, subtitle);
    html_put(html, "</p>\n");
}

static void write_head(Html *html, Text title)
{
    html_put(html,
             "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
             "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
             "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
             "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src 'self' data:\">\n"
             "<title>");
    html_text(html, title);
    html_put(html, "</title>\n<body bgcolor=white text=" COLOUR_INK " link=" COLOUR_LINK
                   " vlink=" COLOUR_LINK " marginwidth=4 marginheight=12>\n");
}

/* A browser logs an error for each style sheet and script that a policy blocks. Where scripts are
 * off, as in Jenkins' sandbox, the tags inside <noscript> count, and put both into a template,
 * where they are not even tried. Where scripts are on, those tags are mere text. */
static void write_improvements(Html *html)
{
    html_printf(html,
                "<noscript><template></noscript>\n<style>\n%s</style>\n"
                "<script type=module>\n%s</script>\n<script type=module>\n%s</script>\n"
                "<noscript></template></noscript>\n",
                html_style_sheet, html_hover_script, html_table_script);
}

static void write_menu(Html *html, Text links)
{
    html_put(html, "<nav>");
    open_column(html);
    html_put(html, "<small class=menu><b>tspipe</b>&emsp;\n");
    buffer_append(&html->body, links);
    html_put(html, "</small>");
    html_column_close(html);
    html_put(html, "</nav>\n");
}

void html_finish(Html *html, Text title, FILE *out)
{
    Html top = {0};
    write_head(&top, title);
    write_improvements(&top);
    html_put(&top, "<font face='" FONTS "'>\n");
    write_menu(&top, buffer_text(&html->menu));
    html_put(&top, "<main>\n");
    page_finish(&top.body, out);

    html_put(html, "</main>\n<footer><br>");
    open_column(html);
    html_remark(html,
                TEXT("Made by ts-report " TSPIPE_VERSION ". Dates and times of day are in UTC."));
    html_column_close(html);
    html_put(html, "</footer>\n</font>\n</html>\n");
    page_finish(&html->body, out);
    buffer_free(&html->menu);
    arena_free(&html->arena);
}
