#include "report/render/html/wording.h"

#include <ctype.h>
#include <stdio.h>
#include <time.h>

#include "common/timestamp.h"
#include "common/unicode.h"

/* Changes below this get no colour, or two runs of one build would be full of it. */
#define NOTABLE_CHANGE_PERCENT 5

NumberText spell_grouped(NumberText number)
{
    const size_t digits = strspn(number.text, "0123456789");
    if (digits < 4 || number.size + digits / 3 >= sizeof number.text)
        return number;
    NumberText grouped = {0};
    for (size_t i = 0; i < number.size; i++) {
        if (i && i < digits && (digits - i) % 3 == 0)
            grouped.text[grouped.size++] = ',';
        grouped.text[grouped.size++] = number.text[i];
    }
    return grouped;
}

NumberText spell_count(uint64_t count)
{
    return spell_grouped(number_count(count));
}

NumberText spell_value(double value, Unit unit)
{
    return spell_grouped(number_format(value, unit, NUMBER_BRIEF));
}

NumberText spell_figure(const Row *row, const Basis *basis, Figure figure)
{
    return row ? spell_grouped(number_of_row(row, basis, figure, NUMBER_BRIEF)) : (NumberText){0};
}

const char *spell_unit(Unit unit)
{
    static const char *const units[] = {
        [UNIT_COUNT] = "", [UNIT_RATE] = "/s",    [UNIT_PERCENT] = "%",
        [UNIT_MS] = "ms",  [UNIT_MEAN_MS] = "ms", [UNIT_SCORE] = "",
    };
    return units[unit];
}

NumberText spell_tick(double value, Unit unit)
{
    typedef struct {
        double size;
        const char *suffix;
    } Multiple;
    static const Multiple times[] = {{1e-3, "µs"}, {1, "ms"}, {1e3, "s"}, {0, NULL}};
    static const Multiple percents[] = {{1, "%"}, {0, NULL}};
    static const Multiple amounts[] = {{1, ""},    {1e3, "k"},  {1e6, "M"},
                                       {1e9, "G"}, {1e12, "T"}, {0, NULL}};
    const bool is_time = unit == UNIT_MS || unit == UNIT_MEAN_MS;
    const Multiple *multiple = is_time ? times : unit == UNIT_PERCENT ? percents : amounts;
    while (multiple[1].size > 0 && value >= multiple[1].size)
        multiple++;
    NumberText tick = {0};
    tick.size = (uint8_t)snprintf(tick.text, sizeof tick.text, "%.12g%s", value / multiple->size,
                                  value > 0 ? multiple->suffix : "");
    return tick;
}

FigureName spell_title(Figure figure)
{
    static const FigureName titles[FIGURE_PERCENTILE + 1] = {
        [FIGURE_TPS] = {"Requests/s"},     [FIGURE_ERROR_PERCENT] = {"Error %"},
        [FIGURE_STDDEV] = {"Std dev"},     [FIGURE_RECEIVED_KB_S] = {"KB/s in"},
        [FIGURE_SENT_KB_S] = {"KB/s out"}, [FIGURE_APDEX] = {"APDEX"},
    };
    FigureName title = titles[figure.kind].text[0] ? titles[figure.kind] : figure_name(figure);
    title.text[0] = (char)toupper(title.text[0]);
    return title;
}

const char *spell_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

Text spell_instant(Arena *arena, int64_t instant_us, const char *pattern)
{
    const time_t seconds = instant_us / US_PER_S;
    struct tm parts;
    char text[64];
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    const size_t size = strftime(text, sizeof text, pattern, gmtime_r(&seconds, &parts));
#pragma GCC diagnostic pop
    return arena_copy(arena, (Text){text, size});
}

Text spell_period(Arena *arena, int64_t from_us, int64_t to_us)
{
    /* Fractions are noise, unless they are all that tells the ends apart. */
    const int64_t grain_us = to_us - from_us < 2 * US_PER_S ? US_PER_MS : US_PER_S;
    TimestampText ends[] = {timestamp_format(from_us - from_us % grain_us),
                            timestamp_format(to_us - to_us % grain_us)};
    const char *times[COUNT_OF(ends)];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char *date = ends[i].text;
        const size_t date_size = strcspn(date, "T");
        date[strcspn(date, "Z")] = '\0';
        date[date_size] = '\0';
        times[i] = date + date_size + 1;
    }
    if (strcmp(ends[0].text, ends[1].text) == 0)
        return arena_printf(arena, "%s %s to %s", ends[0].text, times[0], times[1]);
    return arena_printf(arena, "%s %s to %s %s", ends[0].text, times[0], ends[1].text, times[1]);
}

Tone tone_of_change(double percent, Figure figure)
{
    if (!(fabs(percent) >= NOTABLE_CHANGE_PERCENT))
        return TONE_MUTED;
    return (percent > 0) == figure_is_better_high(figure) ? TONE_GOOD : TONE_BAD;
}

Text spell_shortened(Arena *arena, Text text, size_t character_limit)
{
    Text rest = text;
    int32_t code;
    for (size_t count = 0; rest.size && count < character_limit; count++)
        unicode_take(&rest, &code);
    return rest.size ? arena_printf(arena, "%.*s…", (int)(text.size - rest.size), text.data) : text;
}
