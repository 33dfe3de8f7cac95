/* Time stamps, one a line, in the --time-format of the first line if that is one. A parser that has
 * seen the earlier lines must agree with a new one, and must read what timestamp_format writes. */
#include "common/timestamp.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text rest = {(const char *)data, size}, line;
    if (!text_split(&rest, '\n', &line))
        return 0;
    char *format = text_copy(line);
    TimestampParser seasoned = {.settings.zone.offset_s = size % 2 ? 3600 : 0};
    Error error;
    if (!option_time_format(NULL, format, &seasoned.settings.format, &error))
        seasoned.settings.format = (TimeFormat){0};
    while (text_split(&rest, '\n', &line)) {
        TimestampParser fresh = {.settings = seasoned.settings};
        int64_t time_us = 0, fresh_us = 0, again_us = 0;
        const TimestampStatus status = timestamp_parse(&seasoned, line, &time_us);
        if (status != timestamp_parse(&fresh, line, &fresh_us) ||
            !timestamp_explain(&fresh.settings, line, status).text[0])
            abort();
        if (status != TIMESTAMP_OK)
            continue;
        const TimestampText written = timestamp_format(time_us);
        if (time_us != fresh_us ||
            timestamp_parse_typed(&(TimestampSettings){0}, text_of(written.text), &again_us) !=
                TIMESTAMP_OK ||
            (again_us != time_us && time_us > SECONDS_PER_DAY * US_PER_S))
            abort();
    }
    free(format);
    return 0;
}
