#include "report/command.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/duration.h"
#include "report/option_values.h"

#define FORMAT_NOT_GIVEN UINT32_MAX
#define IN_COMMAND(field) offsetof(ReportCommand, field)
#define IN_SETTINGS(field) offsetof(ReportCommand, settings.field)

static const Option selection_options[] = {
    {"threads", 't', "N", "only the peak period, from N threads until they fall to three quarters",
     option_uint32, .offset = IN_SETTINGS(selection.threads), .min = 1},
    {"from", 0, "WHEN",
     "leave out what came before: 2m after the start, -5m before the end, or a time", option_moment,
     .offset = IN_SETTINGS(selection.from)},
    {"to", 0, "WHEN", "leave out what came after", option_moment,
     .offset = IN_SETTINGS(selection.to)},
    {"run", 0, "N|last", "one of the runs that were appended to a file", option_run,
     .offset = IN_SETTINGS(selection.run)},
    {"include", 0, "REGEX", "only the labels that match; may be repeated", option_label_pattern,
     .offset = IN_SETTINGS(selection.labels.include)},
    {"exclude", 0, "REGEX", "leave out the labels that match; may be repeated",
     option_label_pattern, .offset = IN_SETTINGS(selection.labels.exclude)},
    {"no-subresults", 0, NULL, "leave out LABEL-0, LABEL-1 and so on", option_flag,
     .offset = IN_SETTINGS(selection.no_subresults)},
    {"interval", 'i', "DURATION", "longer windows than the summary's own", option_duration,
     .offset = IN_SETTINGS(selection.interval_us), .min = US_PER_MS},
    {0},
};

static const Option figure_options[] = {
    {"percentiles", 'p', "LIST", "the percentiles to show (50,75,95,99)", option_percentiles,
     .offset = IN_SETTINGS(basis.percentiles)},
    {"include-errors", 0, NULL, "times cover failures as well as successes", option_flag,
     .offset = IN_SETTINGS(basis.include_errors)},
    {"whole-windows", 0, NULL, "the runtime is the span of the selected windows", option_flag,
     .offset = IN_SETTINGS(selection.whole_windows)},
    {"jmeter", 0, NULL, "use the definitions of JMeter's dashboard", option_flag,
     .offset = IN_SETTINGS(basis.is_jmeter)},
    {"apdex", 0, "GOOD,FAIR", "the limits of the APDEX score (500ms,1500ms)", option_apdex,
     .offset = IN_SETTINGS(basis.apdex)},
    {0},
};

/* In the order of Section. */
static const Option section_options[] = {
    {"intervals", 0, NULL, "the figures of each window", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_INTERVALS])},
    {"errors", 0, NULL, "failures by label, code and message", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_ERRORS])},
    {"workers", 0, NULL, "the load generators", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_WORKERS])},
    {"histogram", 0, NULL, "the distribution of the times", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_HISTOGRAM])},
    {"chart", 0, NULL, "the run over time", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_CHART])},
    {"by-threads", 0, NULL, "each level of load, and where throughput stops rising", option_flag,
     .offset = IN_SETTINGS(sections[SECTION_BY_THREADS])},
    {0},
};

static const Option check_options[] = {
    {"check", 0, "CHECK",
     "exit 3 unless '[LABEL:]METRIC OP VALUE [for DURATION]' holds; may be repeated", option_check,
     .offset = IN_SETTINGS(checks)},
    {"checks", 0, "FILE", "read checks from a file, one a line", option_checks_file,
     .offset = IN_SETTINGS(checks)},
    {"baseline", 0, "FILE", "compare with an earlier summary, and allow checks such as 'p95<+10%'",
     option_string, .offset = IN_SETTINGS(baseline_path)},
    {"trend", 0, NULL, "take each summary as a run, and show them in time order", option_flag,
     .offset = IN_COMMAND(is_trend)},
    {0},
};

static const Option output_options[] = {
    {"output", 'o', "FILE", "write here, in the format that the name implies (standard output)",
     option_string, .offset = IN_COMMAND(output_path)},
    {"format", 0, "FORMAT", "the kind of report (ascii)", option_choice,
     .offset = IN_COMMAND(format), .choice = renderer_name},
    {"wide", 0, NULL, "add requests, errors, min, max, standard deviation, KB/s and APDEX",
     option_flag, .offset = IN_SETTINGS(is_wide)},
    {"sort", 0, "COLUMN", "order the labels by a column, largest first (by label)", option_sort,
     .offset = IN_SETTINGS(sort)},
    {"top", 0, "N", "show only the first N labels; without --sort, the busiest", option_uint32,
     .offset = IN_SETTINGS(top), .min = 1},
    {"save-summaries", 's', NULL, "also write intervals_summary.json and peak_summary.json",
     option_flag, .offset = IN_SETTINGS(saves_summaries)},
    {"makefile", 0, NULL, "print a Makefile that turns a directory of results into reports",
     option_flag, .offset = IN_COMMAND(wants_makefile)},
    {0},
};

static const OptionGroup groups[] = {
    {"Selection", selection_options, 0},  {"Figures", figure_options, 0},
    {"More to show", section_options, 0}, {"Checks and comparisons", check_options, 0},
    {"Output", output_options, 0},        {0},
};

static const Command usage = {
    .name = "ts-report",
    .operands = "[SUMMARY]",
    .description = "Reports throughput, errors and percentiles from a summary that ts-reduce or "
                   "ts-merge wrote, and holds the run to checks. Times are in milliseconds.",
    .groups = groups,
    .examples = "ts-reduce results.jtl | ts-report\n"
                "ts-merge worker*.tsh | ts-report -t 200 --errors\n"
                "ts-report run.tsh --from 2m --check 'p95<200ms' --check 'error_percent<1'\n"
                "ts-report run.tsh --baseline last-week.tsh --check '*:p95<+10%' -o report.md\n"
                "ts-report --trend run*/merged.tsh\n",
};

static bool choose_sections(ReportSettings *settings, const Renderer *renderer, Error *error)
{
    const char *chosen = NULL;
    settings->levels_cover_run = !settings->sections[SECTION_BY_THREADS];
    for (Section section = 0; section < SECTION_COUNT; section++) {
        const char *name = section_options[section].name;
        if (settings->sections[section] && !(renderer->sections & SECTION_BIT(section)))
            return error_usage(error, "the %s format cannot show --%s; ascii and json can",
                               renderer->name, name);
        if (settings->sections[section] && chosen && renderer->has_one_table)
            return error_usage(error, "the %s format is one table, so choose --%s or --%s",
                               renderer->name, chosen, name);
        chosen = settings->sections[section] ? name : chosen;
        settings->sections[section] |= (renderer->always & SECTION_BIT(section)) != 0;
    }
    settings->chart_points = renderer->chart_points;
    settings->chart_labels = renderer->chart_labels;
    return true;
}

static bool suits_trend(const ReportCommand *command, Error *error)
{
    const ReportSettings *settings = &command->settings;
    const char *unfit = settings->checks.count      ? "check"
                        : settings->baseline_path   ? "baseline"
                        : settings->saves_summaries ? "save-summaries"
                                                    : NULL;
    for (Section section = 0; section < SECTION_COUNT; section++)
        unfit = settings->sections[section] ? section_options[section].name : unfit;
    if (unfit)
        return error_usage(error, "--%s is for the report of one run, not for --trend", unfit);
    return command->renderer->write_trend ||
           error_usage(error,
                       "the %s format cannot show --trend; ascii, json, csv, markdown and html can",
                       command->renderer->name);
}

static bool checks_have_baseline(const ReportSettings *settings, Error *error)
{
    for (size_t i = 0; i < settings->checks.count && !settings->baseline_path; i++) {
        if (settings->checks.items[i].is_relative)
            return error_usage(error, "'%.200s' limits a change, so it needs --baseline FILE",
                               settings->checks.items[i].text);
    }
    return true;
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return path && (strcmp(path, "-") ? stat(path, &other) : fstat(STDIN_FILENO, &other)) == 0 &&
           other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

/* A summary may be all that is left of a run. */
static bool spares_inputs(const ReportCommand *command, Error *error)
{
    struct stat output;
    if (!command->output_path || stat(command->output_path, &output) != 0 ||
        !S_ISREG(output.st_mode))
        return true;
    bool is_input = is_same_file(&output, command->settings.baseline_path);
    for (size_t i = 0; i < command->paths.count; i++)
        is_input |= is_same_file(&output, command->paths.items[i]);
    return !is_input ||
           error_usage(error, "-o %s would replace a summary with its report; name another file",
                       command->output_path);
}

static bool complete(ReportCommand *command, Error *error)
{
    ReportSettings *settings = &command->settings;
    command->renderer = command->format == FORMAT_NOT_GIVEN
                            ? renderer_for_path(command->output_path)
                            : renderer_at(command->format);
    if (!command->paths.count)
        LIST_PUSH(&command->paths, "-");
    if (settings->sort.is_given && !settings->sort.is_by_label &&
        settings->sort.figure.kind == FIGURE_PERCENTILE &&
        !percentile_list_add(&settings->basis.percentiles, settings->sort.figure.percentile))
        return error_usage(error, "--sort needs a percentile that -p names");
    if (!spares_inputs(command, error))
        return false;
    if (command->is_trend)
        return suits_trend(command, error);
    if (command->paths.count > 1)
        return error_usage(error,
                           "a report is of one summary; run: ts-merge %s %s%s | ts-report, "
                           "or add --trend to compare them as runs",
                           command->paths.items[0], command->paths.items[1],
                           command->paths.count > 2 ? " ..." : "");
    return checks_have_baseline(settings, error) &&
           choose_sections(settings, command->renderer, error);
}

OptionsResult report_command_parse(ReportCommand *command, int argc, char **argv, Error *error)
{
    *command = (ReportCommand){
        .settings.basis = {USUAL_PERCENTILES, .apdex = {500 * US_PER_MS, 1500 * US_PER_MS}},
        .format = FORMAT_NOT_GIVEN,
    };
    const OptionsResult result = options_parse(&usage, argc, argv, command, &command->paths, error);
    return result != OPTIONS_RUN || complete(command, error) ? result : OPTIONS_WRONG;
}

void report_command_free(ReportCommand *command)
{
    checks_free(&command->settings.checks);
    label_filter_free(&command->settings.selection.labels);
    free(command->paths.items);
}
