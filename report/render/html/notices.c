#include "report/render/html/notices.h"

void notice_open(Html *html, Tone tone, int padding_px)
{
    const ToneColours colours = tone_colours(tone);
    html_printf(html,
                "<table class='notice %s' role=none width=100%% cellspacing=3 cellpadding=%d>"
                "<tr><td bgcolor=%s>",
                colours.name, padding_px, colours.paper);
}

void notice_close(Html *html)
{
    html_put(html, "</table>\n");
}

static void write_notes(Html *html, const NoteList *notes, bool are_warnings)
{
    const Tone tone = are_warnings ? TONE_WARNING : TONE_MUTED;
    for (size_t i = 0; i < notes->count; i++) {
        if (notes->items[i].is_warning != are_warnings)
            continue;
        notice_open(html, tone, 10);
        html_put(html, "<small><b>");
        html_toned(html, tone, are_warnings ? TEXT("Warning: ") : TEXT("Note: "));
        html_put(html, "</b>");
        html_words(html, notes->items[i].text);
        html_put(html, ".</small>");
        notice_close(html);
    }
}

void notices_write(Html *html, const NoteList *notes)
{
    write_notes(html, notes, true);
    write_notes(html, notes, false);
}
