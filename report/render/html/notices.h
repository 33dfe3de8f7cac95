/* Boxes that must catch the eye: the verdict, warnings and notes. */
#pragma once

#include "report/render/html/document.h"
#include "report/report.h"

/* The caller writes what it says. */
void notice_open(Html *html, Tone tone, int padding_px);
void notice_close(Html *html);
/* The warnings, then the other notes. */
void notices_write(Html *html, const NoteList *notes);
