/* Stands between every format and the loaders. It decides whether an entry is replayed, makes its
 * texts safe to send, and gives it a label. */
#pragma once

#include "common/intern.h"
#include "replay/trace/format.h"

/* Remembers a slow verdict on each distinct text, up to a bound. */
typedef struct {
    InternTable texts;
    LIST(uint8_t) verdicts;
} Verdicts;

/* Zeroed, with `settings` set. */
typedef struct {
    const TraceSettings *settings;
    Verdicts labels, origins, header_names;
    Buffer method, path, headers, label;
} Screen;

/* Rewrites the entry's request, whose texts then last until the next call, or sets its fate. */
TraceStep screen_entry(Screen *screen, TraceEntry *entry, Tally *tally, Error *error);
void screen_free(Screen *screen);
