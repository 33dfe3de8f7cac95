#include "common/duration.h"

#include <inttypes.h>
#include <stdio.h>

#define US_PER_DAY (86400 * US_PER_S)
#define LONGEST_US ((uint64_t)(365250 * US_PER_DAY))

static const struct {
    const char *name;
    int64_t us;
} units[] = {
    {"d", US_PER_DAY}, {"h", 3600 * US_PER_S}, {"m", 60 * US_PER_S},
    {"s", US_PER_S},   {"ms", US_PER_MS},      {"us", 1},
};

static Text take_while(Text *rest, bool numeric)
{
    size_t size = 0;
    while (size < rest->size && (is_digit(rest->data[size]) || rest->data[size] == '.') == numeric)
        size++;
    const Text taken = text_head(*rest, size);
    *rest = text_after(*rest, size);
    return taken;
}

static bool take_term(Text *rest, uint64_t *term_us)
{
    const Text number = take_while(rest, true);
    const Text unit = text_trim(take_while(rest, false));
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (text_is(unit, units[i].name))
            return text_to_scaled(number, (uint64_t)units[i].us, term_us);
    }
    return false;
}

bool duration_parse(Text text, int64_t *duration_us)
{
    const bool negative = text_starts_with(text, TEXT("-"));
    if (negative || text_starts_with(text, TEXT("+")))
        text = text_after(text, 1);
    uint64_t total_us = 0;
    if (!text_to_scaled(text, US_PER_S, &total_us)) {
        total_us = 0;
        do {
            uint64_t term_us;
            if (!take_term(&text, &term_us))
                return false;
            total_us = add_saturating(total_us, term_us);
        } while (text.size);
    }
    if (total_us > LONGEST_US)
        return false;
    *duration_us = negative ? -(int64_t)total_us : (int64_t)total_us;
    return true;
}

DurationText duration_format(int64_t duration_us)
{
    DurationText result = {"0s"};
    for (size_t i = 0; duration_us && i < COUNT_OF(units); i++) {
        if (duration_us % units[i].us == 0) {
            snprintf(result.text, sizeof result.text, "%" PRId64 "%s", duration_us / units[i].us,
                     units[i].name);
            break;
        }
    }
    return result;
}
