#include "report/run.h"

#include "common/output.h"
#include "report/makefile.h"
#include "report/render/json/saved_summaries.h"

static void tell_notes(const NoteList *notes, const char *name)
{
    for (size_t i = 0; i < notes->count; i++)
        notice("%s: %.*s", name, TEXT_ARGS(notes->items[i].text));
}

/* A build's log must say why it failed, also when the report goes to a file or a program. */
static void tell_the_rest(const ReportCommand *command, const Report *report, const Output *output)
{
    const Renderer *renderer = command->renderer;
    if (renderer->has_no_prose)
        tell_notes(&report->notes, report->name);
    if (renderer == renderer_at(0) && output->is_stdout)
        return;
    for (size_t i = 0; i < report->checks.count; i++) {
        const CheckResult *result = &report->checks.items[i];
        if (renderer->has_no_prose || result->verdict != VERDICT_PASS)
            notice("%s %.*s: %.*s", verdict_name(result->verdict), TEXT_ARGS(result->name),
                   TEXT_ARGS(result->finding));
    }
}

static bool run_report(const ReportCommand *command, Output *output, Report *report, Error *error)
{
    const bool is_done =
        report_build(report, &command->settings, command->paths.items[0], error) &&
        output_open(output, command->output_path, error) &&
        (!command->settings.saves_summaries || saved_summaries_write(report, error)) &&
        command->renderer->write(report, output->stream, error) && output_commit(output, error);
    if (is_done)
        tell_the_rest(command, report, output);
    return is_done;
}

static bool run_trend(const ReportCommand *command, Output *output, Error *error)
{
    Trend trend;
    const bool is_built = trend_build(&trend, &command->settings, &command->paths, error) &&
                          output_open(output, command->output_path, error);
    if (is_built)
        command->renderer->write_trend(&trend, output->stream);
    for (size_t i = 0; is_built && command->renderer->has_no_prose && i < trend.runs.count; i++)
        tell_notes(&trend.runs.items[i].notes, trend.runs.items[i].path);
    trend_free(&trend);
    return is_built && output_commit(output, error);
}

static bool run_makefile(const ReportCommand *command, Output *output, Error *error)
{
    return output_open(output, command->output_path, error) &&
           makefile_write(output->stream, error) && output_commit(output, error);
}

bool report_run(const ReportCommand *command, Report *report, Error *error)
{
    Output output = {0};
    *report = (Report){.verdict = VERDICT_PASS};
    const bool is_done = command->wants_makefile ? run_makefile(command, &output, error)
                         : command->is_trend     ? run_trend(command, &output, error)
                                                 : run_report(command, &output, report, error);
    output_close(&output);
    return is_done;
}
