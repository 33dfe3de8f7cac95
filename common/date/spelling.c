#include "common/date/spelling.h"

#include "common/date/pattern.h"
#include "common/date/scan.h"

static bool take_any(const char *const *patterns, Text *rest, Date *date)
{
    while (*patterns && !pattern_take(*patterns, rest, date))
        patterns++;
    return *patterns;
}

static bool take_time(Text *rest, Date *date)
{
    static const char *const clocks[] = {"H:mm:ss", "HH.mm.ss", "HHmmss", "H:mm", NULL};
    /* Java puts a narrow no-break space before PM. */
    static const char *const half_days[] = {" a", "a",
                                            "\xe2\x80\xaf"
                                            "a",
                                            NULL};
    static const char *const zones[] = {"z", " z", NULL};
    if (!take_any(clocks, rest, date))
        return false;
    if (date->second_digits.size && (scan_byte(rest, '.') || scan_byte(rest, ',')) &&
        !pattern_take_fraction(rest, 9, date))
        return false;
    take_any(half_days, rest, date);
    take_any(zones, rest, date);
    return true;
}

/* What follows the date: nothing, or the time of day. */
static bool read_rest(Text rest, Date *date)
{
    static const char *const joints[] = {"'T'", "'t'", ", ", "  ", " ", ":", "_", "-", NULL};
    return rest.size == 0 ||
           (take_any(joints, &rest, date) && take_time(&rest, date) && rest.size == 0);
}

static bool read_as(const char *const *patterns, Text text, Date *date)
{
    for (; *patterns; patterns++) {
        Text rest = text;
        *date = (Date){0};
        if (pattern_take(*patterns, &rest, date) && read_rest(rest, date))
            return true;
    }
    return false;
}

/* Of a date that was read with its month first. */
static TimestampStatus settle_order(Date *date)
{
    const int32_t first = date->month, second = date->day;
    if (first <= 12 && second <= 12 && first != second)
        return TIMESTAMP_AMBIGUOUS;
    date->month = MIN(first, second);
    date->day = MAX(first, second);
    return TIMESTAMP_OK;
}

TimestampStatus spelling_read(Text text, Date *date)
{
    static const char *const certain[] = {
        "yyyy-M-d",   "yyyy/M/d",   "d/MMM/yyyy",  "yyyy.M.d",   "yyyyMMdd",      "d-MMM-yyyy",
        "d MMM yyyy", "yyyy-MMM-d", "MMM d, yyyy", "MMM d yyyy", "E, d MMM yyyy", NULL};
    static const char *const either_order[] = {"M/d/yyyy", "M.d.yyyy", "M-d-yyyy", NULL};
    static const char *const any_order[] = {"M/d/yy", "M.d.yy", "M-d-yy", NULL};
    /* JMeter's own short pattern, and Java's Date.toString. */
    static const char *const whole[] = {"MM/dd/yy HH:mm:ss", "E MMM d HH:mm:ss z yyyy", NULL};

    if (read_as(certain, text, date))
        return TIMESTAMP_OK;
    if (read_as(either_order, text, date))
        return settle_order(date);
    if (read_as(whole, text, date) && date->month <= 12)
        return TIMESTAMP_OK;
    if (read_as(any_order, text, date))
        return TIMESTAMP_AMBIGUOUS;

    /* A spreadsheet shows a stamp that has milliseconds as 06:10.7. */
    *date = (Date){0};
    const bool is_time = take_time(&text, date) && scan_digits(text).size == 0;
    if (is_time && date->second_digits.size == 0 && scan_byte(&text, '.'))
        return TIMESTAMP_ROUNDED;
    return is_time && text.size == 0 ? TIMESTAMP_NO_DATE : TIMESTAMP_UNRECOGNISED;
}
