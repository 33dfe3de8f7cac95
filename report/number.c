/* Written without printf, since a report of every window prints tens of millions of numbers. */
#include "report/number.h"

#include <inttypes.h>
#include <stdio.h>

enum { DECIMAL_LIMIT = 18 };

static const double powers_of_ten[DECIMAL_LIMIT + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
    1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
};

static void append(NumberText *number, const char *text)
{
    while (*text)
        number->text[number->size++] = *text++;
    number->text[number->size] = '\0';
}

/* Appends `scaled` / 10^decimals, without the trailing zeros beyond `least` decimals. */
static void append_scaled(NumberText *number, uint64_t scaled, unsigned decimals, unsigned least)
{
    for (; decimals > least && scaled % 10 == 0; decimals--)
        scaled /= 10;
    char reversed[24];
    unsigned count = 0;
    for (; scaled || count <= decimals; scaled /= 10)
        reversed[count++] = (char)('0' + scaled % 10);
    char *at = number->text + number->size;
    while (count) {
        if (count == decimals)
            *at++ = '.';
        *at++ = reversed[--count];
    }
    *at = '\0';
    number->size = (uint8_t)(at - number->text);
}

typedef struct {
    unsigned least, most; /* decimals */
    unsigned significant; /* digits of a value below 0.1, which may need more decimals */
} Digits;

static void append_value(NumberText *number, double value, Digits digits)
{
    unsigned decimals = digits.most;
    if (value > 0 && value < 0.1) {
        while (decimals < DECIMAL_LIMIT &&
               value * powers_of_ten[decimals] < powers_of_ten[digits.significant - 1])
            decimals++;
    }
    const double scaled = value * powers_of_ten[decimals];
    if (scaled < 0x1p63 && (scaled >= 0.5 || value == 0)) {
        append_scaled(number, (uint64_t)(int64_t)(scaled + 0.5), decimals, digits.least);
    } else {
        char text[32];
        snprintf(text, sizeof text, "%.15g", value);
        append(number, text);
    }
}

NumberText number_count(uint64_t count)
{
    NumberText number = {0};
    append_scaled(&number, count, 0, 0);
    return number;
}

NumberText number_format(double value, Unit unit, NumberStyle style)
{
    static const Digits brief[] = {
        [UNIT_COUNT] = {0, 0, 1}, [UNIT_RATE] = {1, 1, 2},    [UNIT_PERCENT] = {1, 3, 2},
        [UNIT_MS] = {0, 3, 1},    [UNIT_MEAN_MS] = {1, 1, 2}, [UNIT_SCORE] = {3, 3, 1},
    };
    Digits digits = brief[unit];
    if (style == NUMBER_PRECISE && unit != UNIT_COUNT)
        digits = (Digits){MIN(digits.least, 1), 3, 3};
    else if (unit == UNIT_MEAN_MS && value < 1)
        digits.most = 3;
    NumberText number = {0};
    if (value < 0)
        append(&number, "-");
    if (isfinite(value))
        append_value(&number, fabs(value), digits);
    return number;
}

NumberText number_of_row(const Row *row, const Basis *basis, Figure figure, NumberStyle style)
{
    if (figure_unit(figure) == UNIT_COUNT)
        return number_count(figure.kind == FIGURE_ERRORS ? row->errors : row->requests);
    return number_format(row_figure(row, basis, figure), figure_unit(figure), style);
}

NumberText number_seconds(int64_t time_us)
{
    NumberText number = {0};
    append_scaled(&number, (uint64_t)time_us, 6, 0);
    return number;
}

NumberText number_change(double percent)
{
    NumberText number = {0};
    if (isinf(percent))
        append(&number, "from 0");
    if (!isfinite(percent))
        return number;
    append(&number, percent > 0 ? "+" : percent < 0 ? "-" : "");
    append_value(&number, fabs(percent), (Digits){0, 1, 1});
    append(&number, "%");
    return number;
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
        number.size = (uint8_t)(rest ? size : size - 3);
        number.text[number.size] = '\0';
        return number;
    }
    append_value(&number, seconds ? seconds_of(duration_us) : ms_of((double)duration_us),
                 (Digits){0, 1, 2});
    append(&number, seconds || !duration_us ? "s" : "ms");
    return number;
}

NumberText number_runtime(int64_t runtime_us, NumberStyle style)
{
    return style == NUMBER_PRECISE || runtime_us % US_PER_S == 0
               ? number_seconds(runtime_us)
               : number_format(seconds_of(runtime_us), UNIT_MEAN_MS, NUMBER_BRIEF);
}
