#include "common/date/epoch.h"

#include "common/date/scan.h"
#include "common/word.h"

/* 10^8 seconds is March 1973, and 10^11 is the year 5138. */
#define LEAST_SECONDS UINT64_C(100000000)
enum { MOST_DIGITS = 19 };

/* Nanoseconds are divided first. */
static const uint32_t unit_us[] = {
    [TIME_UNIT_S] = US_PER_S, [TIME_UNIT_MS] = US_PER_MS, [TIME_UNIT_US] = 1, [TIME_UNIT_NS] = 1};

static TimeUnit choose_unit(TimeUnit given, uint64_t number)
{
    if (given != TIME_UNIT_BY_SIZE)
        return given;
    if (number >= LEAST_SECONDS * 1000000000)
        return TIME_UNIT_NS;
    if (number >= LEAST_SECONDS * 1000000)
        return TIME_UNIT_US;
    return number >= LEAST_SECONDS * 1000 || number < LEAST_SECONDS ? TIME_UNIT_MS : TIME_UNIT_S;
}

/* With 11, 14 or 17 digits, a number is before 1973 or after 2286 in every unit. It is a date
 * without separators, or a row that was appended to the first digit of a cut-off one. */
static bool is_between_units(TimeUnit given, uint64_t number)
{
    for (uint64_t least = 100 * LEAST_SECONDS; least <= LEAST_SECONDS * 100000000; least *= 1000) {
        if (number >= least && number < 10 * least)
            return given == TIME_UNIT_BY_SIZE;
    }
    return false;
}

uint32_t timestamp_unit_us(const TimestampSettings *settings, uint64_t number)
{
    const TimeUnit unit = choose_unit(settings->format.unit, number);
    return settings->format.pattern || unit == TIME_UNIT_NS ||
                   is_between_units(settings->format.unit, number)
               ? 0
               : unit_us[unit];
}

static bool is_exponent(Text text)
{
    if (!scan_byte(&text, 'E') && !scan_byte(&text, 'e'))
        return false;
    scan_byte(&text, '+');
    return text.size > 0 && scan_digits(text).size == text.size;
}

/* Takes digits, which a spreadsheet may have put in groups of three, and returns their number. */
static size_t take_whole(Text *rest, uint64_t *whole)
{
    size_t size = 0;
    uint64_t value = 0;
    if (rest->size >= WORD_SIZE && word_digit_count(word_load(rest->data)) == WORD_SIZE) {
        size = WORD_SIZE;
        value = word_to_number(word_load(rest->data), size);
    }
    for (; size < rest->size && is_digit(rest->data[size]); size++)
        value = value * 10 + (uint64_t)(rest->data[size] - '0');
    *whole = value;
    *rest = text_after(*rest, size);
    if (size == 0 || size > 3 || rest->size == 0 || !strchr(",. '", rest->data[0]))
        return size;

    const char separator = rest->data[0];
    Text text = *rest;
    uint64_t grouped = *whole;
    size_t group_count = 0;
    for (int32_t group; text.size > 3 && text.data[0] == separator; group_count++) {
        Text digits = scan_digits(text_after(text, 1));
        if (digits.size != 3 || !scan_number(&digits, 3, 3, &group))
            break;
        grouped = grouped * 1000 + (uint64_t)group;
        text = text_after(text, 4);
    }
    if (group_count < 3) /* too few for a time stamp: these are decimals, or something else */
        return size;
    *whole = grouped;
    *rest = text;
    return size + 3 * group_count;
}

/* What nearly all files have: 13 digits of milliseconds, or the same with a point after ten. */
static bool read_usual(Text text, TimeUnit unit, int64_t *time_us)
{
    const bool has_point = text.size == 14 && text.data[10] == '.';
    if ((text.size != 13 && !has_point) || text.data[0] == '0' ||
        (unit != TIME_UNIT_BY_SIZE && unit != (has_point ? TIME_UNIT_S : TIME_UNIT_MS)))
        return false;
    /* The first eight digits, and then the other five. */
    const uint64_t first = word_load(text.data);
    const uint64_t second = (word_load(text.data + 2) >> 48) |
                            (word_load(text.data + text.size - WORD_SIZE) >> 40 << 16);
    if (word_digit_count(first) != WORD_SIZE || word_digit_count(second) != 5)
        return false;
    *time_us = ((int64_t)word_to_number(first, WORD_SIZE) * 100000 + word_to_number(second, 5)) *
               US_PER_MS;
    return true;
}

TimestampStatus epoch_read(Text text, TimeUnit unit, int64_t *time_us)
{
    if (read_usual(text, unit, time_us))
        return TIMESTAMP_OK;
    uint64_t whole;
    const size_t digit_count = take_whole(&text, &whole);
    const Text decimals =
        scan_byte(&text, '.') || scan_byte(&text, ',') ? scan_digits(text) : (Text){0};
    text = text_after(text, decimals.size);
    if (digit_count == 0 || text.size > 0)
        return digit_count && is_exponent(text) ? TIMESTAMP_ROUNDED : TIMESTAMP_UNRECOGNISED;
    if (digit_count > MOST_DIGITS)
        return TIMESTAMP_OUT_OF_RANGE;

    const TimeUnit chosen = choose_unit(unit, whole);
    uint64_t fraction_us = 0, whole_us;
    for (size_t i = 0, scale = unit_us[chosen] / 10; i < decimals.size && scale; i++, scale /= 10)
        fraction_us += scale * (uint64_t)(decimals.data[i] - '0');
    /* A small whole number is JMeter's milliseconds, but JMeter writes no decimals. */
    if (unit == TIME_UNIT_BY_SIZE && whole < LEAST_SECONDS && decimals.size && whole + fraction_us)
        return TIMESTAMP_NO_UNIT;
    if (is_between_units(unit, whole))
        return TIMESTAMP_BETWEEN_UNITS;
    if (chosen == TIME_UNIT_NS)
        whole /= 1000;
    if (__builtin_mul_overflow(whole, unit_us[chosen], &whole_us) || whole_us > LATEST_TIME_US)
        return TIMESTAMP_OUT_OF_RANGE;
    *time_us = (int64_t)(whole_us + fraction_us);
    return TIMESTAMP_OK;
}
