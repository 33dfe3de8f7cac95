/* MSR block traces. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("", data, size, FLAGS("--allow-writes", "--origin", "."));
}
