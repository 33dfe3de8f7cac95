#include "merge/settings.h"

#define FIELD(name) .offset = offsetof(MergeSettings, name)

static const char *alignment_name(size_t index)
{
    static const char *const names[] = {[ALIGN_CLOCK] = "clock", [ALIGN_START] = "start"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

static const Option options[] = {
    {"output", 'o', "FILE", "write the summary here (standard output)", option_string,
     FIELD(output_path)},
    {"interval", 'i', "DURATION", "the window length: a multiple of each input's (the longest)",
     option_duration, FIELD(interval_us), .min = US_PER_MS},
    {"threads", 't', "N",
     "keep only the peak period, from N threads until they fall to three quarters", option_uint32,
     FIELD(threads), .min = 1},
    {"align", 0, "HOW", "line the inputs up by the clock, or move them to a common start (clock)",
     option_choice, FIELD(alignment), .choice = alignment_name},
    {"same-worker", 0, NULL, "the inputs are pieces of one log, so their threads do not add up",
     option_flag, FIELD(is_same_worker)},
    {"distinct", 0, NULL, "refuse copies of an input, and errors-only logs beside full ones",
     option_flag, FIELD(is_distinct)},
    {"dry-run", 0, NULL, "check that the inputs are whole and fit together, and write nothing",
     option_flag, FIELD(is_dry_run)},
    {"jobs", 'j', "N", "the cores to use (all)", option_uint32, FIELD(jobs), .min = 1, .max = 1024},
    {0},
};

static const OptionGroup groups[] = {{"Options", options, 0}, {0}};

static const Command usage = {
    .name = "ts-merge",
    .operands = "[SUMMARY]...",
    .description = "Merges summaries into one, window by window. Nothing is lost, and the order of "
                   "the inputs does not matter.",
    .groups = groups,
    .examples = "ts-merge worker*.tsh | ts-report -t 200\n"
                "cat a.tsh b.tsh | ts-merge -o both.tsh\n"
                "ts-merge -i 5m soak.tsh -o smaller.tsh\n"
                "ts-merge --align start monday.tsh friday.tsh | ts-report\n",
};

OptionsResult merge_settings_parse(MergeSettings *settings, int argc, char **argv, Error *error)
{
    *settings = (MergeSettings){0};
    const OptionsResult result =
        options_parse(&usage, argc, argv, settings, &settings->paths, error);
    if (!settings->paths.count)
        LIST_PUSH(&settings->paths, "-");
    return result;
}
