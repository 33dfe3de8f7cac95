/* Numbers as tools and spreadsheets write them. */
#pragma once

#include "common/text.h"

enum { NS_PER_US = 1000, NS_PER_MS = 1000000, NS_PER_S = 1000000000 };

typedef enum {
    NUMBER_READ,
    NUMBER_UNSET,     /* empty, null, or the -1 of what was not measured */
    NUMBER_AMBIGUOUS, /* 1,234 */
    NUMBER_BAD,
} NumberStatus;

/* A time in `unit_ns`, to microseconds; NS_PER_US leaves any other number as it is. With
 * `point_may_group`, 1.234 is as ambiguous as 1,234. */
NumberStatus number_parse(Text field, uint32_t unit_ns, bool point_may_group, uint64_t *value);
