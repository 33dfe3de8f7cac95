/* ts-replay: replays traces, or generates load, and writes raw results. */
#include "replay/options.h"
#include "replay/process/process.h"
#include "replay/process/serve.h"
#include "replay/run.h"
#include "replay/termination.h"

int main(int argc, char **argv)
{
    process_prepare();
    if (argc == 2 && strcmp(argv[1], SERVE_ARGUMENT) == 0)
        return serve_standard_streams();

    /* Outlives main, as may a thread that is stuck reading a trace from a pipe. */
    static Plan plan;
    Error error;
    const OptionsResult options = replay_options_parse(argc, argv, &plan, &error);
    if (options != OPTIONS_RUN) {
        plan_free(&plan);
        return options == OPTIONS_ANSWERED ? STATUS_DONE : error_report(&error);
    }
    const int status = run_plan(&plan, &error) ? STATUS_DONE : error_report(&error);
    termination_resume();
    return status;
}
