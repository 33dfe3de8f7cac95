#include "common/date/date.h"

static int64_t days_before_year(int64_t year)
{
    const int64_t past = year - 1, days_before_1970 = 719162;
    return past * 365 + past / 4 - past / 100 + past / 400 - days_before_1970;
}

/* Within the year; month 13 gives its length. */
static int32_t days_before_month(int32_t year, int32_t month)
{
    static const int16_t days[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    const bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (is_leap_year && month > 2);
}

DatePart date_find_impossible(const Date *date)
{
    const int32_t year = date->year, month = date->month;
    if (date->has_day_of_year) {
        if (date->day_of_year < 1 || date->day_of_year > days_before_month(year, 13))
            return (DatePart){"day", date->day_of_year};
    } else if (month < 1 || month > 12) {
        return (DatePart){"month", month};
    } else if (date->day < 1 ||
               date->day > days_before_month(year, month + 1) - days_before_month(year, month)) {
        return (DatePart){"day", date->day};
    }
    if (date->hour > (date->has_half_day ? 12 : 23))
        return (DatePart){"hour", date->hour};
    if (date->minute > 59)
        return (DatePart){"minute", date->minute};
    /* 60 is a leap second. */
    return date->second > 60 ? (DatePart){"second", date->second} : (DatePart){0};
}

int64_t date_to_seconds(const Date *date)
{
    const int64_t day = date->has_day_of_year
                            ? date->day_of_year
                            : days_before_month(date->year, date->month) + date->day;
    const int64_t hour =
        date->has_half_day ? date->hour % 12 + (date->is_afternoon ? 12 : 0) : date->hour;
    return (days_before_year(date->year) + day - 1) * SECONDS_PER_DAY +
           (hour * 60 + date->minute) * 60 + date->second;
}
