/* A date and time as written, before it is checked and placed on the time line. */
#pragma once

#include "common/text.h"

typedef enum {
    TIMESTAMP_OK,
    TIMESTAMP_UNRECOGNISED,
    TIMESTAMP_MISMATCH,   /* with --time-format */
    TIMESTAMP_IMPOSSIBLE, /* such as month 20 */
    TIMESTAMP_OUT_OF_RANGE,
    TIMESTAMP_ROUNDED, /* by a spreadsheet: 1.64797E+12 */
    TIMESTAMP_NO_SECONDS,
    TIMESTAMP_NO_DATE,
    TIMESTAMP_NO_UNIT,
    TIMESTAMP_BETWEEN_UNITS, /* such as 20231114230000 */
    TIMESTAMP_AMBIGUOUS,     /* day first or month first */
    TIMESTAMP_UNKNOWN_ZONE,  /* an abbreviation such as IST */
    TIMESTAMP_SKIPPED_HOUR,  /* by the clocks of --tz */
} TimestampStatus;

typedef struct {
    int32_t year, month, day, day_of_year;
    int32_t hour, minute, second;
    int32_t offset_s; /* east of UTC */
    bool has_year, has_day_of_year, has_offset, has_unknown_zone;
    bool has_half_day, is_afternoon;
    /* The digits within the text; empty if it has none. */
    Text minute_digits, second_digits, fraction_digits;
    int32_t fraction_us, fraction_scale_us; /* the scale is that of the last digit that counts */
} Date;

enum { SECONDS_PER_DAY = 86400, FRACTION_DIGITS = 6 };

typedef struct {
    const char *name; /* "month"; null for none */
    int32_t value;
} DatePart;

/* The first part that no calendar or clock has. */
DatePart date_find_impossible(const Date *date);
/* The seconds since 1970 of a possible date, if it were in UTC. */
int64_t date_to_seconds(const Date *date);
