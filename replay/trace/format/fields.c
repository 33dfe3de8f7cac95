#include "replay/trace/format/fields.h"

/* Asked of a stamp on a whole second: whether it could have said more. */
static bool has_fraction(const TimestampParser *parser, Text stamp)
{
    enum { DIGITS_OF_SECONDS = 10 };
    const TimeFormat format = parser->settings.format;
    uint64_t number;
    if (format.pattern)
        return strchr(format.pattern, 'S');
    if (text_to_uint(stamp, &number))
        return timestamp_unit_us(&parser->settings, number) != US_PER_S;
    for (size_t i = DIGITS_OF_SECONDS; i + 1 < stamp.size; i++) {
        if ((stamp.data[i] == '.' || stamp.data[i] == ',') && stamp.data[i + 1] == '0')
            return true;
    }
    return false;
}

TraceStep trace_entry_set_stamp(TraceEntry *entry, TimestampParser *parser, Text stamp,
                                Error *error)
{
    int64_t time_us;
    const TimestampStatus status = timestamp_parse(parser, stamp, &time_us);
    if (status != TIMESTAMP_OK) {
        error_format(error, STATUS_FAILED, "the time '%.*s' %s", SHOWN(stamp),
                     timestamp_explain(&parser->settings, stamp, status).text);
        return timestamp_problem_is_fatal(status) ? TRACE_FAILED : TRACE_MALFORMED;
    }
    if (time_us > LATEST_STAMP_NS / NS_PER_US)
        return trace_malformed(error, "the time '%.*s' is centuries away", SHOWN(stamp));
    entry->request.time_ns = time_us * NS_PER_US;
    entry->stamp_kind =
        time_us % US_PER_S || has_fraction(parser, stamp) ? STAMP_EXACT : STAMP_SECOND;
    if (time_us == 0)
        entry->fate = SKIP_UNDATED;
    return TRACE_ENTRY;
}

void trace_entry_move_to_start(TraceEntry *entry, int64_t elapsed_ns)
{
    /* On average, a stamp of whole seconds is half a second early. */
    if (entry->stamp_kind == STAMP_SECOND)
        elapsed_ns = (elapsed_ns + NS_PER_S / 2) / NS_PER_S * NS_PER_S;
    entry->request.time_ns = MAX(entry->request.time_ns - elapsed_ns, 0);
}

bool trace_parse_span(Text number, int64_t unit_ns, int64_t *span_ns)
{
    uint64_t value;
    if ((!text_to_scaled(number, (uint64_t)unit_ns, &value) &&
         !text_exponent_to_scaled(number, (double)unit_ns, &value)) ||
        value > LONGEST_NS)
        return false;
    *span_ns = (int64_t)value;
    return true;
}

bool trace_parse_whole(Text number, uint64_t *value)
{
    if (number.size > 2 && text_equal(text_after(number, number.size - 2), TEXT(".0")))
        number.size -= 2;
    return text_to_uint(number, value) && *value <= INT64_MAX;
}
