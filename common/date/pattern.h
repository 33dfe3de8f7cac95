/* Java's date patterns, such as yyyy/MM/dd HH:mm:ss.SSS, with English names. */
#pragma once

#include "common/date/date.h"
#include "common/error.h"

/* Whether a user's pattern has only known letters, and enough of them to name a time. */
MUST_CHECK bool pattern_check(const char *pattern, Error *error);

/* Takes what fits the pattern off the front of `rest`, into `date`, or else changes neither. Values
 * are not checked: a month may be 20. */
bool pattern_take(const char *pattern, Text *rest, Date *date);
/* Takes the digits of a decimal fraction of a second. */
bool pattern_take_fraction(Text *rest, size_t most_digits, Date *date);
