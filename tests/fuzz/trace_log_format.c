/* A --log-format on the first line, and a log in that format below it. */
#include "replay/trace/format/log_format.h"
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text rest = {(const char *)data, size}, first;
    if (!text_split(&rest, '\n', &first))
        return 0;
    char *source = text_copy(first);
    LogFormat format;
    Error error;
    if (log_format_compile(&format, source, &error))
        fuzz_trace("", (const uint8_t *)rest.data, rest.size,
                   FLAGS("--assume-get", "--log-format", source));
    free(source);
    return 0;
}
