/* ts-report: turns a summary into a report, and a pass or a fail. */
#include "common/file.h"
#include "common/interrupt.h"
#include "report/run.h"

int main(int argc, char **argv)
{
    file_prepare();
    ReportCommand command;
    /* Left to the system, which frees thousands of labels much sooner. */
    static Report report;
    Error error;
    const OptionsResult parsed = report_command_parse(&command, argc, argv, &error);
    const bool is_done = parsed == OPTIONS_ANSWERED ||
                         (parsed == OPTIONS_RUN && report_run(&command, &report, &error));
    report_command_free(&command);
    const int status = !is_done                         ? error_report(&error)
                       : report.verdict == VERDICT_FAIL ? STATUS_CHECK_FAILED
                                                        : STATUS_DONE;
    return interrupt_requested() ? STATUS_INTERRUPTED : status;
}
