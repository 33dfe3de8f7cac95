/* ts-merge: merges summaries into one. */
#include "common/file.h"
#include "common/interrupt.h"
#include "merge/run.h"

int main(int argc, char **argv)
{
    file_prepare();
    MergeSettings settings;
    Error error;
    const OptionsResult parsed = merge_settings_parse(&settings, argc, argv, &error);
    const bool is_done =
        parsed == OPTIONS_ANSWERED || (parsed == OPTIONS_RUN && merge_run(&settings, &error));
    free(settings.paths.items);
    const int status = is_done ? STATUS_DONE : error_report(&error);
    return interrupt_requested() ? STATUS_INTERRUPTED : status;
}
