/* Any command line of ts-report, run on a real summary. */
#include "report/run.h"
#include "tests/support/fuzz.h"

#define SUMMARY "testdata/version-1.tsh"

static void run(ReportCommand *command)
{
    Report report;
    Error error = {0};
    /* No other file is read or written. */
    command->output_path = "/dev/null";
    command->settings.saves_summaries = false;
    for (size_t i = 0; i < command->paths.count; i++)
        command->paths.items[i] = SUMMARY;
    if (command->settings.baseline_path)
        command->settings.baseline_path = SUMMARY;
    require(report_run(command, &report, &error) || *error.message);
    report_free(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text rest = {(const char *)data, size};
    CommandLine line;
    /* That option opens its file at once. */
    if (text_contains(rest, TEXT("--checks")) || !command_line_take(&line, &rest))
        return 0;
    ReportCommand command;
    Error error = {0};
    const OptionsResult result =
        report_command_parse(&command, (int)line.words.count, line.words.items, &error);
    require(result != OPTIONS_WRONG || (error.status == STATUS_USAGE && *error.message));
    if (result == OPTIONS_RUN)
        run(&command);
    report_command_free(&command);
    command_line_free(&line);
    return 0;
}
