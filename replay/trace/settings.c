#include "replay/trace/settings.h"

#include "common/duration.h"
#include "replay/clock.h"
#include "replay/trace/format/log_format.h"

const TraceSettings trace_defaults = {.max_gap_us = NOT_GIVEN, .loop_gap_us = NOT_GIVEN};

static const char *spread_name(size_t index)
{
    static const char *const names[] = {"even", "burst", "random", NULL};
    return names[index];
}

static const char *fio_wait_name(size_t index)
{
    static const char *const names[] = {"absolute-ms", "relative-us", NULL};
    return names[index];
}

static bool parse_log_format(const Option *option, const char *value, void *field, Error *error)
{
    LogFormat format;
    return log_format_compile(&format, value, error) && option_string(option, value, field, error);
}

static bool parse_start(const Option *option, const char *value, void *field, Error *error)
{
    /* A bare number of more than three years is seconds since 1970. */
    const int64_t longest_us = 100000000 * US_PER_S;
    TraceStart *start = field;
    int64_t time_us;
    if (duration_parse(text_of(value), &time_us) && time_us >= 0 && time_us < longest_us)
        *start = (TraceStart){.offset_us = time_us};
    else if (option_instant(option, value, &time_us, error))
        *start = (TraceStart){.instant = value};
    else
        return error_usage(error, "expected an offset such as 10m, or a time such as "
                                  "2024-03-14T09:30:00Z");
    return true;
}

static bool parse_loops(const Option *option, const char *value, void *field, Error *error)
{
    uint64_t *loops = field;
    *loops = LOOP_FOREVER;
    return text_is_any_case(text_of(value), "forever") ||
           (text_to_uint(text_of(value), loops) && *loops > 0) ||
           error_usage(error, "expected a number of passes from 1, or forever");
}

static bool parse_shard(const Option *option, const char *value, void *field, Error *error)
{
    Text rest = text_of(value), first;
    uint64_t number, count;
    if (!text_split(&rest, '/', &first) || !text_to_uint(first, &number) ||
        !text_to_uint(rest, &count) || number < 1 || number > count)
        return error_usage(error, "expected K/N with K from 1 to N, such as 2/8");
    *(Shard *)field = (Shard){number - 1, count};
    return true;
}

#define FIELD(name) .offset = offsetof(TraceSettings, name)

const Option trace_options[] = {
    {"allow-writes", 0, NULL, "send more than GET, HEAD, OPTIONS and reads", option_flag,
     FIELD(allows_writes)},
    {"assume-get", 0, NULL, "send requests whose method was not recorded as GET", option_flag,
     FIELD(assumes_get)},
    {"keep-header", 0, "GLOB",
     "send a recorded header that is dropped by default, such as Cookie; may be repeated",
     option_strings, FIELD(kept_headers)},
    {"from", 0, "TIME", "begin this far into the trace (10m), or at this time in it", parse_start,
     FIELD(from)},
    {"max-gap", 0, "TIME", "shorten longer silences in the trace to this", option_duration,
     FIELD(max_gap_us), .max = LONGEST_US},
    {"loop", 0, "N|forever", "replay the trace N times (default 1)", parse_loops, FIELD(loops)},
    {"loop-gap", 0, "TIME", "the gap between two passes (default the trace's mean gap)",
     option_duration, FIELD(loop_gap_us), .min = 1, .max = LONGEST_US},
    {"shard", 0, "K/N", "replay only the Kth of N shares; a user's requests stay together",
     parse_shard, FIELD(shard)},
    {"spread", 0, "HOW", "where in their second one-second stamps go (default even)", option_choice,
     FIELD(spread), .choice = spread_name},
    {"reorder", 0, "SIZE",
     "memory in which requests are put in order (default 16M; 256K for block traces)", option_bytes,
     FIELD(reorder_bytes), .min = 1},
    {"log-format", 0, "FORMAT",
     "the access log's nginx log_format or Apache LogFormat (default common or combined)",
     parse_log_format, FIELD(log_format)},
    {"timestamp-is-end", 0, NULL, "a JTL's stamps mark the ends of its samples", option_flag,
     FIELD(stamp_is_end)},
    {"fio-wait", 0, "KIND", "what a version 2 iolog's waits count (default absolute-ms, as in fio)",
     option_choice, FIELD(fio_wait), .choice = fio_wait_name},
    {"origin", 0, "REGEX",
     "keep only what was recorded for a matching host, file or volume; may be repeated",
     option_label_pattern, FIELD(origins)},
    {0},
};

void trace_settings_free(TraceSettings *settings)
{
    free((void *)settings->input.skip.items);
    free((void *)settings->kept_headers.items);
    label_filter_free(&settings->labels);
    label_rules_free(&settings->origins);
    *settings = trace_defaults;
}
