#include "common/date/date.h"

static int64_t days_before_year(int64_t year)
{
    const int64_t past = year - 1, days_before_1970 = 719162;
    return past * 365 + past / 4 - past / 100 + past / 400 - days_before_1970;
}

static bool to_days(const Date *date, int64_t *days)
{
    static const int16_t before_month[] = {0,   31,  59,  90,  120, 151, 181,
                                           212, 243, 273, 304, 334, 365};
    *days = days_before_year(date->year);
    const int leap_days = (int)(days_before_year(date->year + 1) - *days - 365);
    if (date->has_day_of_year) {
        *days += date->day_of_year - 1;
        return date->day_of_year >= 1 && date->day_of_year <= 365 + leap_days;
    }
    if (date->month < 1 || date->month > 12)
        return false;
    const int first = before_month[date->month - 1] + (date->month > 2 ? leap_days : 0);
    const int end = before_month[date->month] + (date->month > 1 ? leap_days : 0);
    *days += first + date->day - 1;
    return date->day >= 1 && date->day <= end - first;
}

bool date_to_seconds(const Date *date, int64_t *seconds)
{
    int64_t days;
    /* A second of 60 is a leap second. */
    if (!to_days(date, &days) || date->hour > (date->has_half_day ? 12 : 23) || date->minute > 59 ||
        date->second > 60)
        return false;
    const int64_t hour =
        date->has_half_day ? date->hour % 12 + (date->is_afternoon ? 12 : 0) : date->hour;
    *seconds = days * SECONDS_PER_DAY + (hour * 60 + date->minute) * 60 + date->second;
    return true;
}
