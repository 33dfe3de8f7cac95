/* The command line of ts-reduce. */
#include <unistd.h>

#include "common/parallel.h"
#include "reduce/settings.h"

#define FIELD(name) .offset = offsetof(ReduceSettings, name)

enum { THREAD_LIMIT = 1024, PPM_PER_PERCENT = 10000, PPM_OF_ALL = 1000000 };

static bool option_skip_limit(const Option *option, const char *value, void *field, Error *error)
{
    const Text text = text_of(value);
    SkipLimit *limit = field;
    *limit = (SkipLimit){0};
    if (text.size && value[text.size - 1] == '%'
            ? text_to_scaled(text_head(text, text.size - 1), PPM_PER_PERCENT,
                             &limit->parts_per_million) &&
                  limit->parts_per_million <= PPM_OF_ALL
            : text_to_uint(text, &limit->rows))
        return true;
    return error_usage(error, "expected a number of rows or a share, such as 500 or 5%%");
}

static const Option summary_options[] = {
    {"output", 'o', "FILE", "write the summary here, not to stdout", option_string, FIELD(output)},
    {"interval", 'i', "DURATION", "the length of a window (60s)", option_duration,
     FIELD(interval_us), .min = US_PER_MS},
    {"same-worker", 0, NULL,
     "the inputs are pieces of one log, so their thread counts do not add up", option_flag,
     FIELD(same_worker)},
    {"jobs", 'j', "N", "threads to use (one for each core)", option_uint32, FIELD(threads),
     .min = 1, .max = THREAD_LIMIT},
    {"memory", 0, "SIZE", "beyond this, keep windows in a temporary file (1G)", option_bytes,
     FIELD(memory_limit), .min = 64 * KIB},
    {"list", 0, NULL, "only print the files that hold results, one a line", option_flag,
     FIELD(only_lists)},
    {0},
};

static const Option row_options[] = {
    {"columns", 0, "NAMES",
     "the columns of a file without a header, by JMeter's names; - for one to ignore",
     option_column_list, FIELD(columns)},
    {"map", 0, "KEY=COL,...",
     "read any CSV: time=COL,elapsed=COL:UNIT and, if it has them, label, success, code, message, "
     "error, bytes, sent, latency, connect, thread, threads and host; COL is a name or a number",
     option_column_map, FIELD(map)},
    {"subresults", 0, NULL, "in XML, also count redirects and embedded resources", option_flag,
     FIELD(keeps_subresults)},
    {"max-skipped", 0, "N|P%",
     "the malformed rows to allow in one input (1%, or 10 if that is more)", option_skip_limit,
     FIELD(skip_limit)},
    {"timestamp-is-end", 0, NULL, "a stamp is when the sample ended", option_flag,
     FIELD(stamp_is_end)},
    {"shift", 0, "DURATION", "add this to every stamp, for a clock that was off: 90s, -2h",
     option_duration, FIELD(shift_us), .min = INT64_MIN},
    {0},
};

static const Option shaping_options[] = {
    {"metric", 0, "NAME", "the time to measure (elapsed)", option_choice, FIELD(metric),
     .choice = metric_name},
    {"collapse-ids", 0, NULL, "replace numbers and UUIDs in labels with {id}", option_flag,
     FIELD(collapses_ids)},
    {"by-group", 0, NULL, "put the thread group before each label", option_flag, FIELD(by_group)},
    {"rename", 0, "REGEX=NAME",
     "give matching labels this name, with \\1 for a group; the first match wins",
     option_label_rename, FIELD(renames)},
    {0},
};

const Command reduce_command = {
    .name = "ts-reduce",
    .operands = "[FILE|DIR]...",
    .description = "Reduces load-test results to a summary: an exact histogram for each label and "
                   "window of time. "
                   "It reads JMeter's CSV and XML, k6's CSV and ts-replay's output, plain, "
                   "compressed, in archives or in directories. "
                   "With no FILE, or with -, it reads stdin.",
    .groups =
        (const OptionGroup[]){
            {"Summary", summary_options, 0},
            {"Files", input_options, FIELD(input)},
            {"Rows", row_options, 0},
            {"Dates", timestamp_options, FIELD(time)},
            {"Shaping", shaping_options, 0},
            {"Labels to keep", label_filter_options, FIELD(filter)},
            {0},
        },
    .examples = "  ts-reduce results.jtl | ts-report\n"
                "  ts-reduce -i 10s worker1.jtl.gz -o worker1.tsh\n"
                "  ts-reduce --collapse-ids runs.tar.zst --skip '*errors*' | ts-report -t 200\n"
                "  ts-reduce --map time=start,elapsed=took:s,label=url other.csv | ts-report\n",
};

/* With larger blocks the threads wait less for their turns, but a block must stay in the core's
 * cache beside the tallies. */
static size_t best_block_size(void)
{
    return sysconf(_SC_LEVEL2_CACHE_SIZE) >= (long)MIB ? 256 * KIB : 128 * KIB;
}

ReduceSettings reduce_settings_default(void)
{
    return (ReduceSettings){
        .interval_us = 60 * US_PER_S,
        .threads = (uint32_t)parallel_core_count(),
        .memory_limit = 1024 * MIB,
        .skip_limit = {.rows = 10, .parts_per_million = PPM_PER_PERCENT},
        .block_size = best_block_size(),
    };
}

bool reduce_settings_finish(ReduceSettings *settings, Error *error)
{
    if (settings->interval_us % US_PER_MS)
        return error_usage(error, "--interval must be a whole number of milliseconds");
    if (settings->columns.count && settings->map.is_given)
        return error_usage(error, "--columns and --map each name the columns; use one of them");
    if (settings->map.stamp_unit != TIME_UNIT_BY_SIZE)
        settings->time.format = (TimeFormat){.unit = settings->map.stamp_unit};
    return csv_kernels_choose(&settings->kernels, error);
}

void reduce_settings_free(ReduceSettings *settings)
{
    free(settings->input.skip.items);
    label_rules_free(&settings->renames);
    label_filter_free(&settings->filter);
}
