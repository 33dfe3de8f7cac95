/* The parsers of the kinds of value that options commonly take. */
#include <inttypes.h>

#include "common/duration.h"
#include "common/options.h"
#include "common/options_help.h"

bool option_flag(const Option *option, const char *value, void *field, Error *error)
{
    *(bool *)field = true;
    return true;
}

bool option_string(const Option *option, const char *value, void *field, Error *error)
{
    *(const char **)field = value;
    return true;
}

bool option_strings(const Option *option, const char *value, void *field, Error *error)
{
    LIST_PUSH((StringList *)field, value);
    return true;
}

static bool in_range(const Option *option, uint64_t number)
{
    return number >= (uint64_t)option->min && (!option->max || number <= (uint64_t)option->max);
}

static bool parse_whole(const Option *option, const char *value, uint64_t largest, uint64_t *number,
                        Error *error)
{
    if (text_to_uint(text_of(value), number) && in_range(option, *number) && *number <= largest)
        return true;
    return error_usage(error, "expected a whole number from %" PRId64 " to %" PRIu64, option->min,
                       option->max ? (uint64_t)option->max : largest);
}

bool option_uint32(const Option *option, const char *value, void *field, Error *error)
{
    uint64_t number;
    if (!parse_whole(option, value, UINT32_MAX, &number, error))
        return false;
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

bool option_uint64(const Option *option, const char *value, void *field, Error *error)
{
    return parse_whole(option, value, UINT64_MAX, field, error);
}

bool option_bytes(const Option *option, const char *value, void *field, Error *error)
{
    static const char prefixes[] = "kKmMgGtT";
    const Text number = {value, strspn(value, "0123456789.")};
    const char *unit = value + number.size;
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    const uint64_t scale = prefix ? UINT64_C(1024) << (10 * ((prefix - prefixes) / 2)) : 1;
    const Text rest = text_of(prefix ? unit + 1 : unit);
    uint64_t *bytes = field;
    if ((rest.size && !text_is_any_case(rest, "B") && !text_is_any_case(rest, "iB")) ||
        !text_to_scaled(number, scale, bytes))
        return error_usage(error, "expected a size such as 4096, 64K, 200M or 1G");
    if (*bytes < (uint64_t)option->min)
        return error_usage(error, "the least allowed is %" PRId64 " bytes", option->min);
    if (!in_range(option, *bytes))
        return error_usage(error, "the most allowed is %" PRId64 " bytes", option->max);
    return true;
}

bool option_duration(const Option *option, const char *value, void *field, Error *error)
{
    int64_t *duration_us = field;
    if (!duration_parse(text_of(value), duration_us))
        return error_usage(error, "expected a duration such as 500ms, 10s, 5m or 1h");
    if (*duration_us < option->min)
        return error_usage(error, "the least allowed is %s", duration_format(option->min).text);
    if (option->max && *duration_us > option->max)
        return error_usage(error, "the most allowed is %s", duration_format(option->max).text);
    return true;
}

bool option_choice(const Option *option, const char *value, void *field, Error *error)
{
    for (uint32_t i = 0; option->choice(i); i++) {
        if (text_is_any_case(text_of(value), option->choice(i))) {
            *(uint32_t *)field = i;
            return true;
        }
    }
    Buffer choices = {0};
    options_append_choices(&choices, option);
    error_usage(error, "expected %s", buffer_string(&choices));
    buffer_free(&choices);
    return false;
}
