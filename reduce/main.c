/* ts-reduce: load-test results in, a summary out. */
#include "common/file.h"
#include "common/interrupt.h"
#include "reduce/reduce.h"

int main(int argc, char **argv)
{
    file_prepare();
    ReduceSettings settings = reduce_settings_default();
    StringList operands = {0};
    Error error;
    const OptionsResult parsed =
        options_parse(&reduce_command, argc, argv, &settings, &operands, &error);
    bool is_good = parsed != OPTIONS_WRONG;
    if (parsed == OPTIONS_RUN) {
        interrupt_defer();
        is_good = reduce_settings_finish(&settings, &error) && reduce(&settings, &operands, &error);
    }
    free(operands.items);
    reduce_settings_free(&settings);
    if (!is_good)
        return error_report(&error);
    return interrupt_requested() ? STATUS_INTERRUPTED : STATUS_DONE;
}
