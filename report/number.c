/* Written without printf, since a report of every window prints tens of millions of numbers. */
#include "report/number.h"

#include <inttypes.h>
#include <stdio.h>

enum { DECIMAL_LIMIT = 18 };

static const uint64_t powers_of_ten[] = {
    1,
    10,
    100,
    1000,
    10000,
    100000,
    1000000,
    10000000,
    100000000,
    1000000000,
    10000000000,
    100000000000,
    1000000000000,
    10000000000000,
    100000000000000,
    1000000000000000,
    10000000000000000,
    100000000000000000,
    1000000000000000000,
    10000000000000000000U,
};

static char *put_word(char *at, const char *word)
{
    return mempcpy(at, word, strlen(word));
}

/* Puts `scaled` / 10^decimals, without the trailing zeros beyond `least` decimals. */
static char *put_scaled(char *at, uint64_t scaled, unsigned decimals, unsigned least)
{
    for (; decimals > least && scaled % 10 == 0; decimals--)
        scaled /= 10;
    unsigned digits = decimals + 1;
    while (digits < COUNT_OF(powers_of_ten) && scaled >= powers_of_ten[digits])
        digits++;
    char *const end = at + digits + (decimals > 0);
    char *next = end;
    for (unsigned i = 0; i < decimals; i++, scaled /= 10)
        *--next = (char)('0' + scaled % 10);
    if (decimals)
        *--next = '.';
    for (; next > at; scaled /= 10)
        *--next = (char)('0' + scaled % 10);
    return end;
}

typedef struct {
    uint8_t least, most; /* decimals */
    uint8_t significant; /* digits of a value below 0.1, which may need more decimals */
} Digits;

static double scale(double value, unsigned decimals)
{
    return value * (double)(int64_t)powers_of_ten[decimals];
}

static ALWAYS_INLINE char *put_value(char *at, double value, Digits digits)
{
    if (value < 0x1p40 && value == (double)(int64_t)value) {
        at = put_scaled(at, (uint64_t)(int64_t)value, 0, 0);
        memcpy(at, ".000", sizeof ".000");
        return at + digits.least + (digits.least > 0);
    }
    unsigned decimals = digits.most;
    while (value < 0.1 && decimals < DECIMAL_LIMIT &&
           scale(value, decimals) < scale(1, digits.significant - 1U))
        decimals++;
    const double scaled = scale(value, decimals);
    if (scaled >= 0.5 && scaled < 0x1p63)
        return put_scaled(at, (uint64_t)(int64_t)(scaled + 0.5), decimals, digits.least);
    return at + snprintf(at, NUMBER_SIZE_LIMIT - 2, "%.15g", value);
}

static char *put_figure(char *at, double value, Unit unit, NumberStyle style)
{
    static const Digits styles[][UNIT_SCORE + 1] = {
        [NUMBER_BRIEF] = {[UNIT_COUNT] = {0, 0, 1},
                          [UNIT_RATE] = {1, 1, 2},
                          [UNIT_PERCENT] = {1, 3, 2},
                          [UNIT_MS] = {0, 3, 1},
                          [UNIT_MEAN_MS] = {1, 1, 2},
                          [UNIT_SCORE] = {3, 3, 1}},
        [NUMBER_PRECISE] = {[UNIT_COUNT] = {0, 0, 1},
                            [UNIT_RATE] = {1, 3, 3},
                            [UNIT_PERCENT] = {1, 3, 3},
                            [UNIT_MS] = {0, 3, 3},
                            [UNIT_MEAN_MS] = {1, 3, 3},
                            [UNIT_SCORE] = {1, 3, 3}},
    };
    if (!isfinite(value))
        return at;
    if (value < 0)
        *at++ = '-';
    const bool is_below_a_ms = unit == UNIT_MEAN_MS && value < 1;
    return put_value(at, fabs(value), styles[is_below_a_ms ? NUMBER_PRECISE : style][unit]);
}

static char *put_of_row(char *at, const Row *row, const Basis *basis, Figure figure,
                        NumberStyle style)
{
    const Unit unit = figure_unit(figure);
    if (unit == UNIT_COUNT)
        return put_scaled(at, figure.kind == FIGURE_ERRORS ? row->errors : row->requests, 0, 0);
    return put_figure(at, row_figure(row, basis, figure), unit, style);
}

void number_append(Buffer *out, const Row *row, const Basis *basis, Figure figure,
                   NumberStyle style)
{
    char *start = buffer_reserve(out, NUMBER_SIZE_LIMIT);
    out->size += (size_t)(put_of_row(start, row, basis, figure, style) - start);
}

static NumberText *end_at(NumberText *number, char *end)
{
    *end = '\0';
    number->size = (uint8_t)(end - number->text);
    return number;
}

NumberText number_count(uint64_t count)
{
    NumberText number = {0};
    return *end_at(&number, put_scaled(number.text, count, 0, 0));
}

NumberText number_format(double value, Unit unit, NumberStyle style)
{
    NumberText number = {0};
    return *end_at(&number, put_figure(number.text, value, unit, style));
}

NumberText number_of_row(const Row *row, const Basis *basis, Figure figure, NumberStyle style)
{
    NumberText number = {0};
    return *end_at(&number, put_of_row(number.text, row, basis, figure, style));
}

NumberText number_seconds(int64_t time_us)
{
    NumberText number = {0};
    return *end_at(&number, put_scaled(number.text, (uint64_t)time_us, 6, 0));
}

NumberText number_change(double percent)
{
    NumberText number = {0};
    if (!isfinite(percent))
        return *end_at(&number, put_word(number.text, isinf(percent) ? "from 0" : ""));
    char *at = put_word(number.text, percent > 0 ? "+" : percent < 0 ? "-" : "");
    return *end_at(&number, put_word(put_value(at, fabs(percent), (Digits){0, 1, 1}), "%"));
}

NumberText number_duration(int64_t duration_us)
{
    static const struct {
        int64_t from_s, large_s, small_s;
        char large, small;
    } pairs[] = {
        {172800, 86400, 3600, 'd', 'h'}, {3600, 3600, 60, 'h', 'm'}, {120, 60, 1, 'm', 's'}};
    NumberText number = {0};
    const int64_t seconds = duration_us / US_PER_S;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (seconds < pairs[i].from_s)
            continue;
        const int64_t rest = seconds % pairs[i].large_s / pairs[i].small_s;
        const int size = snprintf(number.text, sizeof number.text, "%" PRId64 "%c%02" PRId64 "%c",
                                  seconds / pairs[i].large_s, pairs[i].large, rest, pairs[i].small);
        return *end_at(&number, number.text + (rest ? size : size - 3));
    }
    char *at =
        put_value(number.text, seconds ? seconds_of(duration_us) : ms_of((double)duration_us),
                  (Digits){0, 1, 2});
    return *end_at(&number, put_word(at, seconds || !duration_us ? "s" : "ms"));
}

NumberText number_runtime(int64_t runtime_us, NumberStyle style)
{
    if (style == NUMBER_PRECISE)
        return number_seconds(runtime_us);
    NumberText number = {0};
    const Digits digits = runtime_us < US_PER_S ? (Digits){0, 3, 3} : (Digits){0, 1, 1};
    return *end_at(&number, put_value(number.text, seconds_of(runtime_us), digits));
}
