/* The page as it is being written: its text, sections and outer frame.
 *
 * Jenkins serves reports under a policy that blocks all inline CSS and scripts. So the whole look
 * comes from HTML's presentational attributes and SVG's, and browser/ only improves on it. */
#pragma once

#include <stdio.h>

#include "report/render/html/palette.h"
#include "report/row.h"

enum { PAGE_WIDTH_PX = 1056 };

/* Start with only `basis` set. */
typedef struct {
    const Basis *basis;
    Buffer body, menu;
    Arena arena; /* lasts until html_finish */
    unsigned axis_count;
    bool is_in_pair; /* charts now stand two to a row */
    unsigned charts_in_pair;
} Html;

/* Markup. Users' text must go through html_text or html_words instead. */
#define html_printf(html, ...) buffer_printf(&(html)->body, __VA_ARGS__)

static inline void html_put(Html *html, const char *markup)
{
    buffer_append(&html->body, text_of(markup));
}

/* Zeroed room in the arena. */
void *html_new(Html *html, size_t count, size_t item_size);

/* Any text, for content or an attribute in quotes. */
void html_text(Html *html, Text text);
/* Any text, for HTML content, with places to break a long word such as a URL. */
void html_words(Html *html, Text text);

void html_tone_open(Html *html, Tone tone);
void html_tone_close(Html *html);
void html_toned(Html *html, Tone tone, Text text);
/* A paragraph of muted text. */
void html_remark(Html *html, Text text);

/* What lies between these two shows after a click on the summary, also without a script. */
void html_fold_open(Html *html, const char *classes, Text summary);
void html_fold_close(Html *html);

void html_column_close(Html *html);
/* A column with a heading and an entry in the menu. html_column_close ends it. */
void html_section_open(Html *html, const char *id, const char *title);
/* The page's heading, in a column that is left open. */
void html_heading_open(Html *html, Text title, Text subtitle);

/* Writes the whole page and frees all. */
void html_finish(Html *html, Text title, FILE *out);
