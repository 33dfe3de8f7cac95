/* Figures, their names and dates as the page spells them. */
#pragma once

#include "report/number.h"
#include "report/render/html/palette.h"

/* With commas between the thousands of the number that the text begins with. */
NumberText spell_grouped(NumberText number);
NumberText spell_count(uint64_t count);
NumberText spell_value(double value, Unit unit);
/* Empty for a null row. */
NumberText spell_figure(const Row *row, const Basis *basis, Figure figure);
/* What follows a value: "ms", "%", "/s" or nothing. */
const char *spell_unit(Unit unit);
/* A round value in the few characters that an axis has room for: "250ms", "1.5s", "20k". */
NumberText spell_tick(double value, Unit unit);

/* "Requests/s", "Median", "99.9th" */
FigureName spell_title(Figure figure);
/* The ending that goes with a count: "s" or nothing. */
const char *spell_plural(uint64_t count);
/* For users' text in a place that cannot wrap. */
Text spell_shortened(Arena *arena, Text text, size_t character_limit);

/* By a pattern of strftime, in UTC. */
Text spell_instant(Arena *arena, int64_t instant_us, const char *pattern);
/* "2016-07-21 21:06:10 to 21:07:22" */
Text spell_period(Arena *arena, int64_t from_us, int64_t to_us);

/* Whether a change in percent is for the better or the worse. A small one is neither. */
Tone tone_of_change(double percent, Figure figure);
