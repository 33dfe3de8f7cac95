/* The options that say how to read time stamps, and those that take one. */
#include "common/date/pattern.h"
#include "common/timestamp.h"

bool option_time_format(const Option *option, const char *value, void *field, Error *error)
{
    static const char *const units[] = {[TIME_UNIT_BY_SIZE] = "auto",
                                        [TIME_UNIT_S] = "s",
                                        [TIME_UNIT_MS] = "ms",
                                        [TIME_UNIT_US] = "us",
                                        [TIME_UNIT_NS] = "ns"};
    TimeFormat *format = field;
    for (size_t unit = 0; unit < COUNT_OF(units); unit++) {
        if (strcmp(value, units[unit]) == 0) {
            *format = (TimeFormat){.unit = (TimeUnit)unit};
            return true;
        }
    }
    *format = (TimeFormat){.pattern = value};
    return pattern_check(value, error);
}

bool option_zone(const Option *option, const char *value, void *field, Error *error)
{
    return zone_select(field, value, error);
}

bool option_instant(const Option *option, const char *value, void *field, Error *error)
{
    const TimestampSettings settings = {0};
    return timestamp_parse_typed(&settings, text_of(value), field) == TIMESTAMP_OK ||
           error_usage(error, "expected a time such as 2024-03-14T09:30:00Z (UTC unless it has an "
                              "offset), or seconds since 1970");
}

const Option timestamp_options[] = {
    {.name = "time-format",
     .value_name = "FORMAT",
     .help = "the stamps' unit (s, ms, us or ns), or a Java date pattern such as "
             "'dd/MM/yyyy HH:mm:ss.SSS' (default: told from each stamp)",
     .parse = option_time_format,
     .offset = offsetof(TimestampSettings, format)},
    {.name = "tz",
     .value_name = "ZONE",
     .help = "the zone of dates that name none: Europe/Berlin, +02:00 or local (default: UTC)",
     .parse = option_zone,
     .offset = offsetof(TimestampSettings, zone)},
    {0},
};
