/* Common and combined access logs. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("", data, size,
                      size % 2 ? FLAGS("--reorder", "1")
                               : FLAGS("--spread", "random", "--exclude", "png"));
}
