/* Time stamps as files spell them, to microseconds since 1970 (UTC). The result depends only on the
 * text and the settings. Digits beyond the microsecond are dropped. A stamp of 0 is "undated". */
#pragma once

#include "common/date/date.h"
#include "common/date/zone.h"
#include "common/options.h"

typedef enum {
    TIME_UNIT_BY_SIZE, /* whichever puts the number after 1973; ms if none does */
    TIME_UNIT_S,
    TIME_UNIT_MS,
    TIME_UNIT_US,
    TIME_UNIT_NS,
} TimeUnit;

typedef struct {
    const char *pattern; /* Java's; null for the spellings that need none */
    TimeUnit unit;
} TimeFormat;

/* Zeroed, it reads every unambiguous spelling, in UTC unless the stamp names its zone. */
typedef struct {
    TimeFormat format;
    Zone zone;
} TimestampSettings;

/* --time-format and --tz, for an OptionGroup; and their parsers, for other tables. */
extern const Option timestamp_options[];
OptionParser option_time_format; /* TimeFormat */
OptionParser option_zone;        /* Zone */
/* int64_t microseconds: any spelling, in UTC unless it names its zone; see timestamp_parse_typed */
OptionParser option_instant;

enum { TIMESTAMP_CACHE_WORDS = 5, TIMESTAMP_CACHE_SLOTS = 16 };

/* A date that was parsed in full. Any that differs only in its seconds need not be. */
typedef struct {
    uint64_t words[TIMESTAMP_CACHE_WORDS], masks[TIMESTAMP_CACHE_WORDS];
    int64_t minute_us;
    uint32_t fraction_scale_us;
    uint8_t size, second_at, fraction_at, fraction_digits;
} CachedMinute;

/* One for each thread: `{.settings = settings}`. It owns nothing. */
typedef struct {
    TimestampSettings settings;
    size_t minute_at; /* where the last date had its minute's last digit, which picks the slot */
    CachedMinute cache[TIMESTAMP_CACHE_SLOTS];
} TimestampParser;

/* `text` has no padding or quotes. The result is from 0 to the end of the year 9999. */
TimestampStatus timestamp_parse(TimestampParser *parser, Text text, int64_t *time_us);
/* For what users type, which may also leave out the seconds, or the whole time of day. */
TimestampStatus timestamp_parse_typed(const TimestampSettings *settings, Text text,
                                      int64_t *time_us);

/* Whether a number of 13 digits, the first not 0, is milliseconds: the case for a fast path. */
static inline bool timestamp_allows_plain_ms(const TimestampSettings *settings)
{
    return !settings->format.pattern &&
           (settings->format.unit == TIME_UNIT_BY_SIZE || settings->format.unit == TIME_UNIT_MS);
}

/* The microseconds in one unit of a stamp that is this whole number, for scaling many at once; 0 if
 * it is in nanoseconds or no likely unit, or only dates are allowed. It changes only at multiples
 * of 10^8. */
uint32_t timestamp_unit_us(const TimestampSettings *settings, uint64_t number);

/* The cause and the way out, to follow the quoted stamp: "'1.6E+12' %s". */
const char *timestamp_problem(TimestampStatus status);

typedef struct {
    char text[192];
} TimestampProblem;

/* The same for the `text` that gave that status, which may let it say more: "has month 20, ...". */
TimestampProblem timestamp_explain(const TimestampSettings *settings, Text text,
                                   TimestampStatus status);
/* Whether the problem is the whole file's, so that skipping the row would be wrong. */
bool timestamp_problem_is_fatal(TimestampStatus status);

typedef struct {
    char text[48];
} TimestampText;

/* ISO 8601 in UTC, with 0, 3 or 6 decimals as needed: 2016-07-21T21:06:10.697Z. */
TimestampText timestamp_format(int64_t time_us);
