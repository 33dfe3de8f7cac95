#include "common/date/pattern.h"

#include <strings.h>

#include "common/date/scan.h"
#include "common/date/zone.h"

#define NUMBER_LETTERS "yYuMLdDHkKhmsS"
#define KNOWN_LETTERS NUMBER_LETTERS "aEzZXx"

/* A run of one letter, or a literal byte. */
typedef struct {
    char letter; /* 0 for a literal */
    char literal;
    size_t count;
    bool is_packed; /* another number follows at once, so `count` is its width */
} Item;

typedef struct {
    const char *at;
    bool is_quoted;
} Cursor;

static bool next_item(Cursor *cursor, Item *item)
{
    const char *at = cursor->at;
    for (; at[0] == '\'' && at[1] != '\''; at++)
        cursor->is_quoted = !cursor->is_quoted;
    if (!*at)
        return false;
    if (cursor->is_quoted || !is_letter(*at)) {
        *item = (Item){.literal = *at};
        cursor->at = at + (*at == '\'' ? 2 : 1);
        return true;
    }
    *item = (Item){.letter = *at};
    for (; *at == item->letter; at++)
        item->count++;
    item->is_packed = is_letter(*at) && strchr(NUMBER_LETTERS, *at);
    cursor->at = at;
    return true;
}

/* Takes a name, whole or as its first three letters, and gives its number from 1. */
static bool take_name(Text *rest, const char *const *names, int32_t *number)
{
    const Text word = scan_letters(*rest);
    for (int32_t i = 0; word.size >= 3 && names[i]; i++) {
        if (strncasecmp(names[i], word.data, word.size) == 0) {
            *rest = text_after(*rest, word.size);
            *number = i + 1;
            return true;
        }
    }
    return false;
}

static bool take_number(Text *rest, Item item, size_t width, int32_t *value)
{
    return scan_number(rest, item.is_packed || item.count == width ? MIN(item.count, width) : 1,
                       item.is_packed ? MIN(item.count, width) : width, value);
}

static bool take_located(Text *rest, Item item, int32_t *value, Text *digits)
{
    const Text before = *rest;
    const bool is_taken = take_number(rest, item, 2, value);
    *digits = text_head(before, before.size - rest->size);
    return is_taken;
}

static bool take_year(Text *rest, Item item, Date *date)
{
    date->has_year = true;
    if (item.count != 2)
        return scan_number(rest, 4, 4, &date->year);
    if (!scan_number(rest, 2, 2, &date->year))
        return false;
    date->year += date->year < 69 ? 2000 : 1900;
    return true;
}

static bool take_month(Text *rest, Item item, Date *date)
{
    static const char *const months[] = {"January",  "February", "March",  "April",     "May",
                                         "June",     "July",     "August", "September", "October",
                                         "November", "December", NULL};
    return item.count >= 3 ? take_name(rest, months, &date->month)
                           : take_number(rest, item, 2, &date->month);
}

static bool take_weekday(Text *rest)
{
    static const char *const days[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday",    NULL};
    int32_t unused;
    return take_name(rest, days, &unused);
}

bool pattern_take_fraction(Text *rest, size_t most_digits, Date *date)
{
    date->fraction_digits = scan_digits(text_head(*rest, most_digits));
    Text digits = date->fraction_digits;
    if (!scan_number(&digits, 1, FRACTION_DIGITS, &date->fraction_us))
        return false;
    date->fraction_scale_us = 1;
    for (size_t i = date->fraction_digits.size; i < FRACTION_DIGITS; i++)
        date->fraction_scale_us *= 10;
    date->fraction_us *= date->fraction_scale_us;
    *rest = text_after(*rest, date->fraction_digits.size);
    return true;
}

/* In JMeter, S and SS are a number of milliseconds, so that ".5" is 5 ms. */
static bool take_subsecond(Text *rest, Item item, Date *date)
{
    if (item.count >= 3)
        return pattern_take_fraction(rest, item.is_packed ? item.count : 9, date);
    if (!pattern_take_fraction(rest, 3, date))
        return false;
    date->fraction_us = date->fraction_us / date->fraction_scale_us * 1000;
    date->fraction_scale_us = 1000;
    return true;
}

static bool take_half_day(Text *rest, Date *date)
{
    const Text word = text_head(*rest, 2);
    date->has_half_day = true;
    date->is_afternoon = text_is_any_case(word, "PM");
    *rest = text_after(*rest, word.size);
    return date->is_afternoon || text_is_any_case(word, "AM");
}

static bool take_zone(Text *rest, Date *date)
{
    date->has_offset = zone_take_offset(rest, &date->offset_s);
    if (date->has_offset)
        return true;
    const Text word = scan_letters(*rest);
    *rest = text_after(*rest, word.size);
    date->has_unknown_zone = word.size >= 3 && word.size <= 5 && word.data[word.size - 1] == 'T';
    return date->has_unknown_zone;
}

static bool take_item(Text *rest, Item item, Date *date)
{
    switch (item.letter) {
    case 0:
        return scan_byte(rest, item.literal);
    case 'y':
    case 'Y':
    case 'u':
        return take_year(rest, item, date);
    case 'M':
    case 'L':
        return take_month(rest, item, date);
    case 'd':
        return take_number(rest, item, 2, &date->day);
    case 'D':
        date->has_day_of_year = true;
        return take_number(rest, item, 3, &date->day_of_year);
    case 'H':
    case 'h':
    case 'K':
        return take_number(rest, item, 2, &date->hour);
    case 'k':
        if (!take_number(rest, item, 2, &date->hour))
            return false;
        date->hour = date->hour == 24 ? 0 : date->hour;
        return true;
    case 'm':
        return take_located(rest, item, &date->minute, &date->minute_digits);
    case 's':
        return take_located(rest, item, &date->second, &date->second_digits);
    case 'S':
        return take_subsecond(rest, item, date);
    case 'a':
        return take_half_day(rest, date);
    case 'E':
        return take_weekday(rest);
    default:
        return take_zone(rest, date);
    }
}

bool pattern_take(const char *pattern, Text *rest, Date *date)
{
    Cursor cursor = {.at = pattern};
    Text text = *rest;
    Date taken = *date;
    for (Item item; next_item(&cursor, &item);) {
        if (!take_item(&text, item, &taken))
            return false;
    }
    *rest = text;
    *date = taken;
    return true;
}

bool pattern_check(const char *pattern, Error *error)
{
    Cursor cursor = {.at = pattern};
    bool has['z' + 1] = {0};
    for (Item item; next_item(&cursor, &item);) {
        if (item.literal == '%')
            return error_usage(error, "expected a Java pattern such as 'dd/MM/yyyy HH:mm:ss.SSS'");
        if (!strchr(KNOWN_LETTERS, item.letter))
            return error_usage(error, "'%c' is no pattern letter (%s); put literal text in quotes",
                               item.letter, KNOWN_LETTERS);
        has[(uint8_t)item.letter] = true;
    }
    const bool has_year = has['y'] || has['Y'] || has['u'], has_month = has['M'] || has['L'];
    const bool has_twelve_hours = has['h'] || has['K'];
    if (cursor.is_quoted)
        return error_usage(error, "a quote in the pattern is not closed");
    if (!has['m'] || !(has['H'] || has['k'] || has_twelve_hours))
        return error_usage(error,
                           "expected s, ms, us, ns, or a pattern with hours (HH) and minutes "
                           "(mm), such as 'dd/MM/yyyy HH:mm:ss.SSS'");
    if (has_twelve_hours && !has['a'])
        return error_usage(error, "hh counts 12 hours and needs 'a' for AM or PM; HH counts 24");
    if ((has_year || has_month || has['d'] || has['D']) &&
        !(has_year && (has['D'] || (has_month && has['d']))))
        return error_usage(error, "a date needs its year (yyyy), month (MM) and day (dd)");
    return true;
}
