#include "reduce/number.h"

enum { LONGEST_NUMBER = 40, GROUP_SIZE = 3 };

static bool parse_decimal(Text text, uint32_t unit_ns, uint64_t *value)
{
    if (!text_to_scaled(text, MAX(unit_ns / NS_PER_US, 1), value))
        return false;
    if (unit_ns < NS_PER_US)
        *value = *value / NS_PER_US + (*value % NS_PER_US >= NS_PER_US / 2);
    return true;
}

/* The separators in a number such as 1,234,567 or 12 345; 0 if it has another form. */
static size_t count_group_separators(Text text)
{
    const size_t count = text.size / (GROUP_SIZE + 1);
    if (!count || text.size % (GROUP_SIZE + 1) == 0 || text.data[0] == '0')
        return 0;
    const char separator = text.data[text.size - 1 - GROUP_SIZE];
    for (size_t i = 0; i < text.size; i++) {
        const bool is_separator_place = (text.size - i) % (GROUP_SIZE + 1) == 0;
        if (is_separator_place ? text.data[i] != separator : !is_digit(text.data[i]))
            return 0;
    }
    return separator && strchr(",. '", separator) ? count : 0;
}

static bool is_ambiguous(Text text, char separator)
{
    return text.size > GROUP_SIZE && text.data[text.size - 1 - GROUP_SIZE] == separator &&
           count_group_separators(text) == 1;
}

/* With thousands separators, a decimal comma or an exponent. */
static bool parse_unusual(Text field, uint32_t unit_ns, uint64_t *value)
{
    if (field.size >= LONGEST_NUMBER || !is_digit(field.data[0]) ||
        memchr(field.data, '\0', field.size))
        return false;
    const bool is_grouped = count_group_separators(field);
    char plain[LONGEST_NUMBER] = {0};
    for (size_t i = 0, size = 0; i < field.size; i++) {
        if (!is_grouped || is_digit(field.data[i]))
            plain[size++] = (char)(field.data[i] == ',' ? '.' : field.data[i]);
    }
    return parse_decimal(text_of(plain), unit_ns, value) ||
           text_exponent_to_scaled(text_of(plain), (double)unit_ns / NS_PER_US, value);
}

/* As JMeter, databases and data frames write it. */
static bool means_missing(Text field)
{
    return text_is_any_case(field, "null") || text_is(field, "NA") ||
           text_is_any_case(field, "NaN");
}

NumberStatus number_parse(Text field, uint32_t unit_ns, bool point_may_group, uint64_t *value)
{
    if (!field.size)
        return NUMBER_UNSET;
    if (is_ambiguous(field, ',') || (point_may_group && is_ambiguous(field, '.')))
        return NUMBER_AMBIGUOUS;
    if (parse_decimal(field, unit_ns, value) || parse_unusual(field, unit_ns, value))
        return NUMBER_READ;
    const bool is_negative =
        field.data[0] == '-' && parse_decimal(text_after(field, 1), unit_ns, value);
    return is_negative || means_missing(field) ? NUMBER_UNSET : NUMBER_BAD;
}
