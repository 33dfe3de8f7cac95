/* JMeter's results and ts-replay's own, as traces. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("", data, size,
                      size % 2 ? FLAGS("--assume-get")
                               : FLAGS("--assume-get", "--timestamp-is-end"));
}
