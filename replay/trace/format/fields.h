/* Parses the kinds of field that several formats have. */
#pragma once

#include "replay/trace/format.h"

/* Sets the entry's time from a stamp that is a date or a number since 1970. */
TraceStep trace_entry_set_stamp(TraceEntry *entry, TimestampParser *parser, Text stamp,
                                Error *error);
/* Moves the time of an entry that is stamped at its end to its start. */
void trace_entry_move_to_start(TraceEntry *entry, int64_t elapsed_ns);
/* Parses a decimal number of `unit_ns`, of at most LONGEST_NS. */
bool trace_parse_span(Text number, int64_t unit_ns, int64_t *span_ns);
/* Parses a number of at most INT64_MAX. It may end in ".0", as a data frame writes it. */
bool trace_parse_whole(Text number, uint64_t *value);

/* 0 unless it is an HTTP status. */
static inline uint16_t trace_parse_status(Text code)
{
    const char *digits = code.data;
    if (code.size != 3 || digits[0] < '1' || digits[0] > '5' || !is_digit(digits[1]) ||
        !is_digit(digits[2]))
        return 0;
    return (uint16_t)(100 * (digits[0] - '0') + 10 * (digits[1] - '0') + digits[2] - '0');
}
