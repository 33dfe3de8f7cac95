#include "common/timestamp.h"

#include <stdio.h>
#include <time.h>

#include "common/date/epoch.h"
#include "common/date/pattern.h"
#include "common/date/spelling.h"
#include "common/word.h"

/* Whether this is how some zone writes the stamp 0. */
static bool is_undated(const Date *date, int64_t local_s)
{
    enum { QUARTER_HOUR_S = 900, WIDEST_OFFSET_S = 14 * 3600 };
    return llabs(local_s) <= WIDEST_OFFSET_S && local_s % QUARTER_HOUR_S == 0 && !date->fraction_us;
}

static TimestampStatus place_date(const Zone *zone, const Date *date, int64_t *time_us)
{
    if (date_find_impossible(date).name)
        return TIMESTAMP_IMPOSSIBLE;
    const int64_t local_s = date_to_seconds(date);
    int64_t utc_s;
    if (date->has_unknown_zone && !zone->is_given)
        return TIMESTAMP_UNKNOWN_ZONE;
    if (is_undated(date, local_s))
        utc_s = 0;
    else if (date->has_offset)
        utc_s = local_s - date->offset_s;
    else if (!zone_to_utc(zone, local_s, &utc_s))
        return TIMESTAMP_SKIPPED_HOUR;
    *time_us = utc_s * US_PER_S + date->fraction_us;
    return *time_us < 0 || *time_us > LATEST_TIME_US ? TIMESTAMP_OUT_OF_RANGE : TIMESTAMP_OK;
}

static TimestampStatus read_date(TimeFormat format, Text text, Date *date)
{
    *date = (Date){0};
    if (!format.pattern)
        return format.unit == TIME_UNIT_BY_SIZE ? spelling_read(text, date) : TIMESTAMP_MISMATCH;
    /* The day of a pattern without a date. On the 1st, midnight would be "undated". */
    *date = (Date){.year = 1970, .month = 1, .day = 2};
    return pattern_take(format.pattern, &text, date) && text.size == 0 ? TIMESTAMP_OK
                                                                       : TIMESTAMP_MISMATCH;
}

static TimestampStatus read_number(TimeFormat format, Text text, int64_t *time_us)
{
    return format.pattern && !text_is(text, "0") ? TIMESTAMP_UNRECOGNISED
                                                 : epoch_read(text, format.unit, time_us);
}

/* The last word overlaps the one before it, so that nothing past the text is read. */
static ALWAYS_INLINE uint64_t load_word(Text text, size_t index)
{
    return word_load(text.data + MIN(index * WORD_SIZE, text.size - WORD_SIZE));
}

/* Rows come out of order, so several minutes are in use at once. */
static ALWAYS_INLINE CachedMinute *cache_slot(TimestampParser *parser, Text text)
{
    const size_t digit = (uint8_t)text.data[parser->minute_at];
    return &parser->cache[(digit + 5 * text.size) % TIMESTAMP_CACHE_SLOTS];
}

static void cache_minute(TimestampParser *parser, Text text, const Date *date, int64_t time_us)
{
    char mask[TIMESTAMP_CACHE_WORDS * WORD_SIZE];
    const Text fraction = date->fraction_digits;
    if (text.size < WORD_SIZE || text.size > sizeof mask || date->second_digits.size != 2 ||
        (date->has_year && date->year <= 1970))
        return;
    parser->minute_at =
        (size_t)(date->minute_digits.data - text.data) + date->minute_digits.size - 1;
    CachedMinute *cached = cache_slot(parser, text);
    *cached = (CachedMinute){
        .minute_us = time_us - date->second * US_PER_S - date->fraction_us,
        .fraction_scale_us = (uint32_t)date->fraction_scale_us,
        .size = (uint8_t)text.size,
        .second_at = (uint8_t)(date->second_digits.data - text.data),
        .fraction_at = (uint8_t)(fraction.size ? fraction.data - text.data : 0),
        .fraction_digits = (uint8_t)MIN(fraction.size, FRACTION_DIGITS),
    };
    /* Where digits may differ, the upper half of the byte must still be a digit's. */
    memset(mask, 0xff, sizeof mask);
    memset(mask + cached->second_at, 0xf0, 2);
    memset(mask + cached->fraction_at, 0xf0, fraction.size);
    for (size_t i = 0; i < TIMESTAMP_CACHE_WORDS; i++) {
        cached->masks[i] = load_word((Text){mask, text.size}, i);
        cached->words[i] = load_word(text, i);
    }
}

/* Nonzero if word `index` differs from the cached one in more than the digits that may. */
static ALWAYS_INLINE uint64_t difference(const CachedMinute *cached, Text text, size_t index)
{
    const uint64_t word = load_word(text, index), mask = cached->masks[index];
    /* Adding 6 to the lower half of ':' to '?' carries into the upper half. */
    const uint64_t raised = word + (~mask & EVERY_BYTE(6));
    return ((word ^ cached->words[index]) | (raised ^ word)) & mask;
}

static ALWAYS_INLINE uint32_t digit_at(Text text, size_t index)
{
    return (uint32_t)text.data[index] & 0xf;
}

static ALWAYS_INLINE bool read_cached(TimestampParser *parser, Text text, int64_t *time_us)
{
    if (text.size < WORD_SIZE || text.size <= parser->minute_at)
        return false;
    const CachedMinute *cached = cache_slot(parser, text);
    if (cached->size != text.size ||
        (difference(cached, text, 0) | difference(cached, text, 1) | difference(cached, text, 2)))
        return false;
    if (text.size > 3 * WORD_SIZE && (difference(cached, text, 3) | difference(cached, text, 4)))
        return false;
    const uint32_t second =
        digit_at(text, cached->second_at) * 10 + digit_at(text, cached->second_at + 1u);
    const size_t at = cached->fraction_at;
    uint32_t fraction = 0;
    if (cached->fraction_digits == 3)
        fraction = digit_at(text, at) * 100 + digit_at(text, at + 1) * 10 + digit_at(text, at + 2);
    else
        for (size_t i = 0; i < cached->fraction_digits; i++)
            fraction = fraction * 10 + digit_at(text, at + i);
    *time_us =
        cached->minute_us + second * US_PER_S + (int64_t)fraction * cached->fraction_scale_us;
    return second < 60;
}

static __attribute__((noinline)) TimestampStatus parse_in_full(TimestampParser *parser, Text text,
                                                               int64_t *time_us)
{
    const TimestampSettings *settings = &parser->settings;
    TimestampStatus status = read_number(settings->format, text, time_us);
    if (status != TIMESTAMP_UNRECOGNISED)
        return status;
    Date date;
    status = read_date(settings->format, text, &date);
    if (status != TIMESTAMP_OK)
        return status;
    if (!settings->format.pattern && date.second_digits.size == 0)
        return TIMESTAMP_NO_SECONDS;
    status = place_date(&settings->zone, &date, time_us);
    if (status == TIMESTAMP_OK && date.year < 9999)
        cache_minute(parser, text, &date, *time_us);
    return status;
}

TimestampStatus timestamp_parse(TimestampParser *parser, Text text, int64_t *time_us)
{
    return read_cached(parser, text, time_us) ? TIMESTAMP_OK : parse_in_full(parser, text, time_us);
}

TimestampStatus timestamp_parse_typed(const TimestampSettings *settings, Text text,
                                      int64_t *time_us)
{
    text = text_trim(text);
    TimestampStatus status = read_number(settings->format, text, time_us);
    if (status != TIMESTAMP_UNRECOGNISED)
        return status;
    Date date;
    status = read_date(settings->format, text, &date);
    return status == TIMESTAMP_OK ? place_date(&settings->zone, &date, time_us) : status;
}

static const struct {
    const char *text;
    bool is_fatal;
} problems[] = {
    [TIMESTAMP_OK] = {"is a time", false},
    [TIMESTAMP_UNRECOGNISED] = {"is not a time; --time-format reads other date patterns", false},
    [TIMESTAMP_MISMATCH] = {"does not fit --time-format", false},
    [TIMESTAMP_IMPOSSIBLE] = {"is an impossible date or time; if its parts come in another order, "
                              "give --time-format",
                              false},
    [TIMESTAMP_OUT_OF_RANGE] = {"is not between the years 1970 and 9999", false},
    [TIMESTAMP_ROUNDED] = {"has lost its digits, as happens when a spreadsheet saves the file; use "
                           "the original file",
                           true},
    [TIMESTAMP_NO_SECONDS] = {"has no seconds, as happens when a spreadsheet saves the file; use "
                              "the original file, or accept it with --time-format",
                              false},
    [TIMESTAMP_NO_DATE] = {"has no date; --time-format HH:mm:ss or HH:mm:ss.SSS accepts that",
                           false},
    [TIMESTAMP_NO_UNIT] = {"is too small to tell its unit; give --time-format s, ms, us or ns",
                           false},
    [TIMESTAMP_BETWEEN_UNITS] =
        {"is no likely time in s, ms, us or ns; give --time-format, such as yyyyMMddHHmmss", false},
    [TIMESTAMP_AMBIGUOUS] =
        {"is ambiguous: it could be day-first or month-first; give the pattern, "
         "such as --time-format 'dd/MM/yyyy HH:mm:ss.SSS'",
         true},
    [TIMESTAMP_UNKNOWN_ZONE] = {"names its zone by an unknown or ambiguous abbreviation; give --tz",
                                true},
    [TIMESTAMP_SKIPPED_HOUR] = {"falls in an hour that the clocks of --tz skipped; check the zone",
                                true},
};

const char *timestamp_problem(TimestampStatus status)
{
    return problems[status].text;
}

TimestampProblem timestamp_explain(const TimestampSettings *settings, Text text,
                                   TimestampStatus status)
{
    TimestampProblem problem;
    Date date;
    if (status == TIMESTAMP_IMPOSSIBLE &&
        read_date(settings->format, text, &date) == TIMESTAMP_OK) {
        const DatePart part = date_find_impossible(&date);
        snprintf(problem.text, sizeof problem.text, "has %s %d, so it %s", part.name, part.value,
                 problems[status].text);
    } else {
        snprintf(problem.text, sizeof problem.text, "%s", problems[status].text);
    }
    return problem;
}

bool timestamp_problem_is_fatal(TimestampStatus status)
{
    return problems[status].is_fatal;
}

TimestampText timestamp_format(int64_t time_us)
{
    const int fraction_us = (int)((time_us % US_PER_S + US_PER_S) % US_PER_S);
    const time_t seconds = (time_t)((time_us - fraction_us) / US_PER_S);
    struct tm utc = {0};
    gmtime_r(&seconds, &utc);
    TimestampText result;
    const size_t size = strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%S", &utc);
    char *end = result.text + size;
    const size_t room = sizeof result.text - size;
    if (fraction_us == 0)
        snprintf(end, room, "Z");
    else if (fraction_us % 1000 == 0)
        snprintf(end, room, ".%03dZ", fraction_us / 1000);
    else
        snprintf(end, room, ".%06dZ", fraction_us);
    return result;
}
