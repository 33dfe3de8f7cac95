/* HTTP Archives. */
#include "tests/support/traces.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_trace("{\"log\":{", data, size, FLAGS("--allow-writes"));
}
